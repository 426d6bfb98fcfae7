import { find } from "./Dom.js";

export interface Visitor {
  readonly name: string;
  readonly ticket: string;
}

const NAME_KEY = "troupe.name";

/** The join screen, which also says why the last visit ended. */
export class Door {
  readonly #name = find("#name", HTMLInputElement);
  readonly #ticket = find("#ticket", HTMLInputElement);
  readonly #farewell = find("#farewell", HTMLElement);

  constructor(onKnock: () => void) {
    find("#host", HTMLElement).textContent = `Join the game at ${location.host}`;
    this.#name.value = localStorage.getItem(NAME_KEY) ?? "";
    this.#name.focus();
    find("#door form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      localStorage.setItem(NAME_KEY, this.#name.value);
      onKnock();
    });
  }

  get visitor(): Visitor {
    return { name: this.#name.value.trim(), ticket: this.#ticket.value.trim() };
  }

  close(): void {
    document.body.dataset.screen = "game";
  }

  /** Without a `title`, it shows no message. */
  open(title = "", reason = ""): void {
    document.body.dataset.screen = "door";
    this.#farewell.hidden = title === "";
    find("#farewell h2", HTMLElement).textContent = title;
    find("#farewell p", HTMLElement).textContent = reason;

    const needsTicket = /\bticket\b/.test(reason);
    if (needsTicket) find("label:has(#ticket)", HTMLElement).hidden = false;
    // Not the name, into which keys that are still held from the game would type.
    (needsTicket ? this.#ticket : find("#join", HTMLElement)).focus();
  }
}
