import { el } from "./Dom.js";

/** A bar that resizes the panel beside it. The direction is 1 if dragging to the right widens the panel. */
export function splitter(panel: HTMLElement, direction: 1 | -1): HTMLElement {
  const bar = el("div", { className: "splitter", role: "separator" });
  bar.onpointerdown = (start) => {
    const width = panel.offsetWidth;
    start.preventDefault();
    bar.setPointerCapture(start.pointerId);
    bar.onpointermove = ({ clientX }) => (panel.style.width = `${width + direction * (clientX - start.clientX)}px`);
  };
  bar.onlostpointercapture = () => (bar.onpointermove = null);
  return bar;
}
