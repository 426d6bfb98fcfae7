import { el } from "./Dom.js";

/** Strokes on a square of 16. */
const ICONS = {
  chevron: "m6 4 4 4-4 4",
  close: "m4 4 8 8m0-8-8 8",
  fit: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
  go: "M3 8h10M9 4l4 4-4 4",
  minus: "M3 8h10",
  pause: "M5.5 3v10m5-10v10",
  play: "M4.5 3v10l8-5z",
  plus: "M3 8h10M8 3v10",
  save: "M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  signal: "M3 13v-2m3.3 2V8.5M9.7 13V6M13 13V3",
  step: "M3.5 3.5v9L10 8zm9 0v9",
  target: "M8 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm0-2.5V6m0 4v4.5M1.5 8H6m4 0h4.5",
  trash: "M3 4.5h10M6.5 2.5h3M4.5 4.5l.5 9h6l.5-9",
};

export type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGElement {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.classList.add("icon", name);
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export function button(label: string, onclick: () => unknown, picture?: Icon): HTMLButtonElement {
  return el("button", { type: "button", onclick }, ...(picture ? [icon(picture)] : []), label);
}

export function iconButton(picture: Icon, label: string, onclick: () => unknown): HTMLButtonElement {
  return el("button", { type: "button", className: "plain", ariaLabel: label, tip: label, onclick }, icon(picture));
}
