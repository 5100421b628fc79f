/**
 * Defines <dimred-widget>. This file's name never changes, so a browser may hold an old copy.
 * It therefore only fetches a page of the site, and hands over to the code which that page names.
 */

/** @type {Promise<Document> | undefined} The site's embed.html, which all elements share */
let embedPage;

/** @param {string} address */
async function fetchPage(address) {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} could not be downloaded`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Mounts its widget once, and keeps it when the element is moved within the page. */
class DimredWidget extends HTMLElement {
  /** @type {Promise<{connect(): void, disconnect(): void} | undefined> | undefined} */
  #widget;

  async connectedCallback() {
    this.#widget ??= this.#mount();
    const widget = await this.#widget;
    if (this.isConnected) widget?.connect();
  }

  async disconnectedCallback() {
    const widget = await this.#widget;
    if (!this.isConnected) widget?.disconnect();
  }

  async #mount() {
    const address = new URL("embed.html", import.meta.url).href;
    embedPage ??= fetchPage(address);
    try {
      const page = await embedPage;
      const { files } = JSON.parse(page.getElementById("manifest")?.textContent ?? "");
      const { mount } = await import(new URL(files.element.url, address).href);
      return await mount(this, page, address);
    } catch (error) {
      // With no page there are no strings, so the reader gets a link to it.
      const link = Object.assign(document.createElement("a"), { href: address, text: address });
      if (!this.firstElementChild) this.append(link);
      reportError(error);
    }
  }
}

if (!customElements.get("dimred-widget")) customElements.define("dimred-widget", DimredWidget);
