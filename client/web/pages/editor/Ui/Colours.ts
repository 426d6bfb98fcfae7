import { el } from "./Dom.js";

/** Follows from the name alone, so a class looks the same in every panel, and tomorrow. */
export function colourOf(className: string): string {
  let hash = 2166136261;
  for (const letter of className) hash = Math.imul(hash ^ letter.charCodeAt(0), 16777619) >>> 0;
  return `oklch(${0.72 + ((hash >>> 20) % 3) * 0.05} 0.14 ${hash % 360})`;
}

export function swatch(colour: string): HTMLElement {
  const element = el("span", "swatch");
  element.style.background = colour;
  return element;
}
