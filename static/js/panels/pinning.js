/**
 * Keeps the plots above the open panels. As the page scrolls, the widget's head gives up height
 * instead of leaving the screen, and a spacer above it takes that height, so nothing below jumps.
 */

import { clamp, one, target } from "../figure/dom.js";

const LEAST_SHARE = 0.46; // Of the window's height. layout.css leaves this much room above a control.

/** @param {import("../figure/widget.js").Widget} widget */
export function wirePinning(widget) {
  const { root } = widget;
  const [spacer, head] = [one(root, ".spacer"), one(root, ".head")];
  if (!spacer || !head) return;
  let fullHeight = 0; // 0 while the head has all of it
  let layout = "";

  const release = () => {
    fullHeight = 0;
    root.classList.remove("squeezed");
  };

  const squeeze = () => {
    const { position, top } = getComputedStyle(head);
    const scrolledPast = Number.parseFloat(top) - spacer.getBoundingClientRect().top;
    if (position !== "sticky" || scrolledPast <= 0) {
      release();
      return;
    }
    fullHeight ||= head.offsetHeight;
    const given = clamp(scrolledPast, 0, Math.max(0, fullHeight - LEAST_SHARE * innerHeight));
    root.style.setProperty("--given", `${given}px`);
    root.style.setProperty("--kept", `${fullHeight - given}px`);
    root.classList.add("squeezed");
  };

  const measureAgain = () => {
    release();
    squeeze();
  };

  // Only while it is on screen, so that a widget that has been removed is not kept alive.
  new IntersectionObserver((entries) => {
    const listen = entries.at(-1)?.isIntersecting ? addEventListener : removeEventListener;
    listen("scroll", squeeze, true);
    listen("resize", measureAgain);
    squeeze();
  }).observe(root);

  widget.addEventListener("change", () => {
    const now = `${widget.kind} ${widget.value("panels")}`;
    if (now !== layout) queueMicrotask(measureAgain); // After the parts have been shown and hidden
    layout = now;
  });
  root.addEventListener("change", (event) => {
    const box = target(event, ".more input:checked");
    if (box) requestAnimationFrame(() => revealPanel(root, box.getAttribute("value")));
  });
}

/**
 * Scrolls just far enough that the start of a panel shows.
 * @param {HTMLElement} root
 * @param {string | null} name
 */
function revealPanel(root, name) {
  one(root, `.panel[data-part=${name}] > .panel-title`)?.scrollIntoView({ block: "nearest" });
}
