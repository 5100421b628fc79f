/**
 * Defines <dimred-widget>. This file's name never changes, so a browser may hold an old copy.
 * It therefore only fetches a page of the site, and hands over to the code which that page names.
 */

/** @type {Promise<Document> | undefined} */
let fetched;

/** @param {string} address */
async function fetchPage(address) {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} could not be downloaded`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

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
    fetched ??= fetchPage(address);
    try {
      const page = await fetched;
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
