/** For a host page: gives each of this site's iframes the height of its content. */

{
  const folder = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
  const siteFrames = () =>
    [...document.querySelectorAll("iframe")].filter((frame) => frame.src.startsWith(folder));

  addEventListener("message", ({ data, source }) => {
    const frame = siteFrames().find(({ contentWindow }) => contentWindow === source);
    if (frame && data?.subject === "lti.frameResize") {
      frame.style.height = `${Number(data.height)}px`;
    }
  });
  // A frame that loaded before this script has already posted its height, so it is asked again.
  for (const frame of siteFrames()) {
    frame.contentWindow?.postMessage({ subject: "dimred.measure" }, "*");
  }
}
