/** An element whose string children are text, whatever they hold. */
export function element<T extends keyof HTMLElementTagNameMap>(
  tag: T,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[T] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const made = element("button", "", label);
  made.addEventListener("click", onClick);
  return made;
}

/** Throws if index.html has no such element. */
export function find<T extends Element>(selector: string, type: new () => T): T {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Cheap enough for every frame: the same text again costs no layout. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Sets the style sheet's `--share`, from 0 to 1. */
export function setShare(node: HTMLElement, share: number): void {
  node.style.setProperty("--share", share.toFixed(2));
}

/** Is due at once, and then once in so many seconds. */
export class Pace {
  readonly #period: number;
  #wait = 0;

  constructor(period: number) {
    this.#period = period;
  }

  isDue(seconds: number): boolean {
    this.#wait -= seconds;
    if (this.#wait > 0) return false;
    this.#wait = this.#period;
    return true;
  }
}
