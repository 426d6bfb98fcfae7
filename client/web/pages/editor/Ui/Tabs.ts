import type { Watched } from "../Watched.js";
import { el } from "./Dom.js";

/** A strip of tabs that shows the chosen one of the panels, and hides the others. */
export function tabs<Name extends string>(chosen: Watched<Name>, panels: Record<Name, HTMLElement>): HTMLElement {
  const buttons = (Object.keys(panels) as Name[]).map((name) => {
    const tab = el("button", { role: "tab", onclick: () => (chosen.value = name) }, name);
    chosen.watch((value) => {
      tab.ariaSelected = String(value === name);
      panels[name].hidden = value !== name;
    });
    return tab;
  });
  return el("nav", { role: "tablist" }, ...buttons);
}
