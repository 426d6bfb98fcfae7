import { el } from "./Dom.js";
import { messageOf } from "./Text.js";

const SHOWN_MS = 6000;

let current: HTMLElement | undefined;

/** There is one toast at a time, so a poll that keeps failing cannot fill the window. */
function show(text: string, role: "status" | "alert"): void {
  if (current?.isConnected && current.textContent === text) return;
  const element = el("div", { className: "toast", role }, text);
  current?.remove();
  current = document.body.appendChild(element);
  setTimeout(() => element.remove(), SHOWN_MS);
}

export function announce(text: string): void {
  show(text, "status");
}

export function complain(error: unknown): void {
  show(messageOf(error), "alert");
}
