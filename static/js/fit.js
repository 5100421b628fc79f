/** For a host page: gives each of this site's iframes the height of its content. */

{
  const folder = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
  const frames = () =>
    [...document.querySelectorAll("iframe")].filter((f) => f.src.startsWith(folder));

  addEventListener("message", ({ data, source }) => {
    const frame = frames().find(({ contentWindow }) => contentWindow === source);
    if (frame && data?.subject === "lti.frameResize")
      frame.style.height = `${Number(data.height)}px`;
  });
  // A frame that loaded before this script has already spoken.
  for (const frame of frames())
    frame.contentWindow?.postMessage({ subject: "dimred.measure" }, "*");
}
