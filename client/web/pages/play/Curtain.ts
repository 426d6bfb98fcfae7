import { find } from "./Dom.js";

/** Covers the world while there is none worth showing. */
export class Curtain {
  readonly #root = find("#curtain", HTMLElement);

  lower(title: string, detail = ""): void {
    find("#curtain h2", HTMLElement).textContent = title;
    find("#curtain p", HTMLElement).textContent = detail;
    this.#root.hidden = false;
  }

  raise(): void {
    this.#root.hidden = true;
  }
}
