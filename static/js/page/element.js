/** The inside of <dimred-widget>: a copy of the site's widget, in a shadow root of its own. */

import { all } from "../figure/dom.js";
import { keepFitted } from "../figure/fitting.js";
import { Widget } from "../figure/widget.js";
import { Site } from "./site.js";

// All elements on a page share these.
/** @type {Site | undefined} */
let site;
/** @type {Map<string, Promise<Document>>} */
const lessons = new Map();
/** @type {Promise<CSSStyleSheet> | undefined} */
let styles;

/**
 * Puts a live widget in an element. dimred-widget.js calls this.
 * @param {HTMLElement} element
 * @param {Document} embedPage The site's embed.html
 * @param {string} address That page's URL
 */
export async function mount(element, embedPage, address) {
  site ??= new Site(embedPage, address);
  styles ??= fetchStyles(site.files.styles);
  const figure = element.getAttribute("figure") ?? "compare";
  const [sheet, page] = await Promise.all([styles, lessonWith(site, figure) ?? embedPage]);

  const root = copyFigure(page, figure);
  const shadow = element.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(root);

  const widget = new Widget(root, site);
  fitToElement(widget, element);
  widget.resetState = readAttributes(widget, element);
  widget.setState(widget.resetState);
  widget.addEventListener("shown", () => dispatchResult(widget, element));
  if (!widget.waiting) dispatchResult(widget, element);
  followAttributes(widget, element);
  return widget;
}

/**
 * The widget's styles, as a sheet to adopt. The host page's policy would apply to a linked one.
 * @param {Asset} asset
 */
async function fetchStyles({ url }) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be downloaded`);
  return new CSSStyleSheet().replace(await response.text());
}

/**
 * The lesson's page that holds a figure, fetched once. The main widget needs none.
 * @param {Site} site
 * @param {string} figure
 */
function lessonWith(site, figure) {
  const name = site.pages[figure];
  if (figure === "compare" || !name) return undefined;
  if (!lessons.has(name)) lessons.set(name, fetchLesson(site, name));
  return lessons.get(name);
}

/**
 * @param {Site} site
 * @param {string} name
 */
async function fetchLesson(site, name) {
  const response = await fetch(new URL(name, site.address), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} could not be downloaded`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  site.add(page);
  return page;
}

/**
 * @param {Document} page
 * @param {string} figure
 */
function copyFigure(page, figure) {
  const roots = all(page, "[data-widget][data-linked]");
  const original = roots.find((root) => root.dataset.figure === figure);
  if (!original) throw new Error(`This site has no figure called ${figure}.`);
  return document.importNode(original, true);
}

/**
 * Keeps a widget within its slide, or within any height that its element was given.
 * @param {Widget} widget
 * @param {HTMLElement} element
 */
function fitToElement(widget, element) {
  const refit = keepFitted(widget, () => {
    const deck = /** @type {HTMLElement | null} */ (element.closest(".reveal .slides"));
    return deck ? deck.offsetHeight - element.offsetTop : element.offsetHeight;
  });
  let lastSize = "";
  new ResizeObserver(() => {
    const size = `${element.offsetWidth} ${element.style.height}`;
    if (size !== lastSize) requestAnimationFrame(refit);
    lastSize = size;
    // A deck centres each slide by the height that it had at the last resize.
    if (element.closest(".reveal")) requestAnimationFrame(() => dispatchEvent(new Event("resize")));
  }).observe(element);
}

/**
 * The names of the settings that an element has as attributes.
 * @param {Widget} widget
 */
function attributeNames({ schema }) {
  return Object.keys(schema).filter((name) => schema[name].role !== "passing");
}

/**
 * The settings that an element's attributes give. One that is absent is as the page was built.
 * @param {Widget} widget
 * @param {HTMLElement} element
 * @param {string[]} names
 */
function readAttributes(widget, element, names = attributeNames(widget)) {
  return Object.fromEntries(
    names.map((name) => [name, element.getAttribute(name) ?? widget.opening[name] ?? ""]),
  );
}

/**
 * Passes each change in an element's attributes to its widget.
 * @param {Widget} widget
 * @param {HTMLElement} element
 */
function followAttributes(widget, element) {
  new MutationObserver((records) => {
    const names = records.map(({ attributeName }) => attributeName ?? "");
    const changes = readAttributes(widget, element, names);
    widget.resetState = readAttributes(widget, element);
    widget.setState({ ...widget.state, ...changes }, "dataset" in changes ? null : widget.upload);
  }).observe(element, { attributeFilter: attributeNames(widget) });
}

/**
 * Gives the host page the drawing's settings, errors and verdict, as a "dimred-result" event.
 * @param {Widget} widget
 * @param {HTMLElement} element
 */
function dispatchResult(widget, element) {
  const { root } = widget;
  const errors = all(root, "[data-cell]").map(({ dataset }) => [
    dataset.cell,
    dataset.value ? Number(dataset.value) : null,
  ]);
  const detail = {
    settings: Object.fromEntries(attributeNames(widget).map((name) => [name, widget.value(name)])),
    errors: Object.fromEntries(errors),
    verdict: root.querySelector("[data-slot=verdict]")?.textContent,
    source: root.dataset.source,
  };
  const options = { detail, bubbles: true, composed: true };
  element.dispatchEvent(new CustomEvent("dimred-result", options));
}
