import type { Mirror } from "troupe-client";
import { button, element, setText } from "../Dom.js";
import type { Palette } from "./Looks.js";

interface Row {
  readonly root: HTMLElement;
  readonly isShown: HTMLInputElement;
  readonly count: HTMLElement;
}

/** The classes that the client has mirrored, with a count of each and a box to hide it. */
export class Legend {
  readonly root = element("ul", "legend");
  readonly #rows = new Map<string, Row>();
  readonly #palette: Palette;
  readonly #onPick: (className: string) => void;

  constructor(palette: Palette, onPick: (className: string) => void) {
    this.#palette = palette;
    this.#onPick = onPick;
    this.root.ariaLabel = "Classes";
  }

  shows(className: string): boolean {
    return this.#rows.get(className)?.isShown.checked ?? true;
  }

  update(mirrors: Iterable<Mirror>): void {
    const counts = new Map<string, number>();
    for (const { className } of mirrors) counts.set(className, (counts.get(className) ?? 0) + 1);
    for (const className of counts.keys()) if (!this.#rows.has(className)) this.#add(className);
    for (const [className, row] of this.#rows) setText(row.count, String(counts.get(className) ?? 0));
  }

  #add(className: string): void {
    const isShown = Object.assign(element("input"), { type: "checkbox", checked: true });
    isShown.ariaLabel = `Show ${className}`;
    isShown.style.accentColor = this.#palette.of(className);
    const name = button(className, () => this.#onPick(className));
    name.title = "Look at the next one";
    const count = element("span");
    const root = element("li", "", isShown, name, count);

    const next = [...this.#rows.keys()].sort().find((other) => other > className);
    this.root.insertBefore(root, this.#rows.get(next ?? "")?.root ?? null);
    this.#rows.set(className, { root, isShown, count });
  }
}
