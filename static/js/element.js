/** The inside of <dimred-widget>: a copy of the site's widget, in a shadow root of its own. */

import { all } from "./dom.js";
import { Site } from "./site.js";
import { Widget } from "./widget.js";

/** @type {Site | undefined} */
let site;
const added = new WeakSet();
/** @type {Promise<CSSStyleSheet> | undefined} */
let styles;

/** Adopted, not linked, so that the host's policy on styles does not apply. @param {Asset} asset */
async function fetchStyles({ url }) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be downloaded`);
  return new CSSStyleSheet().replace(await response.text());
}

/**
 * @param {HTMLElement} host
 * @param {Document} page The site's page that holds the figure
 * @param {string} address That page's URL
 */
export async function mount(host, page, address) {
  if (site && !added.has(page)) site.add(page);
  site ??= new Site(page, address);
  added.add(page);
  styles ??= fetchStyles(site.manifest.files.styles);
  const sheet = await styles;

  const figure = host.getAttribute("figure") ?? "compare";
  const figures = all(page, "[data-widget]");
  const root = document.importNode(
    figures.find((f) => f.dataset.figure === figure) ?? figures[0],
    true,
  );
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(root);

  const widget = new Widget(root, site);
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
  widget.open(read(names));
  widget.opening = read(names); // Reset returns to the attributes.
  widget.addEventListener("shown", announce);
  if (!widget.busy) announce();

  new MutationObserver((records) => {
    const changes = read(records.map(({ attributeName }) => attributeName ?? ""));
    widget.opening = read(names);
    widget.open({ ...widget.state, ...changes }, "dataset" in changes ? null : widget.upload);
  }).observe(host, { attributeFilter: names });
  return widget;
}
