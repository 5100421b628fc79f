/** The inside of <dimred-widget>: a copy of the site's widget, in a shadow root of its own. */

import { all } from "../figure/dom.js";
import { keepFitted } from "../figure/fitting.js";
import { Widget } from "../figure/widget.js";
import { Site } from "./site.js";

/** @type {Site | undefined} */
let site;
/** @type {Map<string, Promise<Document>>} */
const lessons = new Map();
/** @type {Promise<CSSStyleSheet> | undefined} */
let styles;

/** Adopted, not linked, so that the host's policy on styles does not apply. @param {Asset} asset */
async function fetchStyles({ url }) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be downloaded`);
  return new CSSStyleSheet().replace(await response.text());
}

/** @param {string} figure @returns {never} */
function missing(figure) {
  throw new Error(`This site has no figure called ${figure}.`);
}

/** @param {Site} site @param {string} name */
async function fetchLesson(site, name) {
  const response = await fetch(new URL(name, site.address), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} could not be downloaded`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  site.add(page);
  return page;
}

/**
 * @param {HTMLElement} host
 * @param {Document} page The site's embed.html
 * @param {string} address That page's URL
 */
export async function mount(host, page, address) {
  site ??= new Site(page, address);
  styles ??= fetchStyles(site.files.styles);
  const figure = host.getAttribute("figure") ?? "compare";
  const lesson = figure === "compare" ? undefined : site.pages[figure];
  if (lesson && !lessons.has(lesson)) lessons.set(lesson, fetchLesson(site, lesson));
  const [sheet, source] = await Promise.all([styles, lessons.get(lesson ?? "") ?? page]);

  const figures = all(source, "[data-widget][data-linked]");
  const root = document.importNode(
    figures.find((f) => f.dataset.figure === figure) ?? missing(figure),
    true,
  );
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(root);

  const widget = new Widget(root, site);
  // A slide has the deck's height. Elsewhere, the element's own may have been set.
  const refit = keepFitted(widget, () => {
    const deck = /** @type {HTMLElement | null} */ (host.closest(".reveal .slides"));
    return deck ? deck.offsetHeight - host.offsetTop : host.offsetHeight;
  });
  let size = "";
  new ResizeObserver(() => {
    const now = `${host.offsetWidth} ${host.style.height}`;
    if (now !== size) requestAnimationFrame(refit);
    size = now;
    // A deck centres each slide by the height that it had at the last resize.
    if (host.closest(".reveal")) requestAnimationFrame(() => dispatchEvent(new Event("resize")));
  }).observe(host);

  const names = Object.keys(widget.schema).filter((name) => widget.schema[name].role !== "passing");
  const usual = { ...widget.opening };
  const read = (/** @type {string[]} */ some) =>
    Object.fromEntries(some.map((name) => [name, host.getAttribute(name) ?? usual[name] ?? ""]));

  const announce = () => {
    const cells = all(root, "[data-cell]").map(({ dataset }) => [
      dataset.cell,
      dataset.value ? Number(dataset.value) : null,
    ]);
    const detail = {
      settings: Object.fromEntries(names.map((name) => [name, widget.value(name)])),
      errors: Object.fromEntries(cells),
      verdict: root.querySelector("[data-slot=verdict]")?.textContent,
      source: root.dataset.source,
    };
    host.dispatchEvent(new CustomEvent("dimred-result", { detail, bubbles: true, composed: true }));
  };
  widget.home = read(names);
  widget.open(widget.home);
  widget.addEventListener("shown", announce);
  if (!widget.waiting) announce();

  new MutationObserver((records) => {
    const changes = read(records.map(({ attributeName }) => attributeName ?? ""));
    widget.home = read(names);
    widget.open({ ...widget.state, ...changes }, "dataset" in changes ? null : widget.upload);
  }).observe(host, { attributeFilter: names });
  return widget;
}
