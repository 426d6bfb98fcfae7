import { el } from "./Dom.js";

const DELAY_MS = 350;
const MARGIN = 6;

/** Shows the `data-tip` of whatever is pointed at, with its `data-note` in small print. */
export function showTooltips(): void {
  const tooltip = document.body.appendChild(el("div", { className: "tooltip", role: "tooltip", popover: "manual" }));
  let timer: ReturnType<typeof setTimeout> | undefined;

  function show(target: HTMLElement): void {
    const { tip, note } = target.dataset;
    if (!target.isConnected || (!tip && !note)) return;
    tooltip.replaceChildren(el("div", {}, tip ?? ""), el("small", {}, note ?? ""));
    tooltip.showPopover();
    const { left, top, bottom } = target.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    tooltip.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
    tooltip.style.top = `${bottom + height + MARGIN > innerHeight ? top - height - MARGIN : bottom + MARGIN}px`;
  }

  function hide(): void {
    clearTimeout(timer);
    tooltip.togglePopover(false);
  }

  addEventListener("pointerover", ({ target }) => {
    hide();
    const owner = target instanceof Element && target.closest<HTMLElement>("[data-tip], [data-note]");
    if (owner) timer = setTimeout(() => show(owner), DELAY_MS);
  });
  for (const type of ["pointerout", "pointerdown", "keydown", "wheel"]) addEventListener(type, hide, true);
}
