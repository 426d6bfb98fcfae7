import type { Pixel } from "../Camera.js";
import { length, ORIGIN, plus, type Point, scaled } from "../Plane.js";
import { Button } from "./Rules.js";

// By KeyboardEvent.code, which goes by a key's place and so suits any layout. A mouse button is "Mouse" and its number.

const WALKS: Readonly<Record<string, Point>> = {
  KeyW: { X: 1, Y: 0 },
  KeyS: { X: -1, Y: 0 },
  KeyA: { X: 0, Y: -1 },
  KeyD: { X: 0, Y: 1 },
};
const AIMS: Readonly<Record<string, Point>> = {
  ArrowUp: { X: 1, Y: 0 },
  ArrowDown: { X: -1, Y: 0 },
  ArrowLeft: { X: 0, Y: -1 },
  ArrowRight: { X: 0, Y: 1 },
};
const BUTTONS: Readonly<Record<string, number>> = {
  ShiftLeft: Button.Run,
  ShiftRight: Button.Run,
  Mouse0: Button.Fire,
  Space: Button.Fire,
  ...Object.fromEntries(Object.keys(AIMS).map((code) => [code, Button.Fire])),
  KeyE: Button.Loot,
  Digit1: Button.Whirl,
  Digit2: Button.Dart,
  Mouse2: Button.Dart,
  Digit3: Button.Heal,
};

/** What the player holds down, or has tapped since the last time. */
export interface Intent {
  readonly walk: Point;
  /** By the arrow keys. */
  readonly aim: Point;
  readonly buttons: number;
}

/** The keyboard and the mouse. */
export class Controls {
  /** Undefined until the mouse has moved, and again once the arrow keys aim. */
  pointer: Pixel | undefined;
  readonly #held = new Set<string>();
  /** So that a tap between two ticks is not missed. */
  readonly #tapped = new Set<string>();
  readonly #commands: Readonly<Record<string, () => void>>;

  /** A command runs once for each press of its key. */
  constructor(canvas: HTMLElement, commands: Readonly<Record<string, () => void>>, signal: AbortSignal) {
    this.#commands = commands;
    const options = { signal };
    addEventListener("keydown", (event) => this.#onKeyDown(event), options);
    addEventListener("keyup", (event) => this.#held.delete(event.code), options);
    addEventListener("mousemove", (event) => (this.pointer = event), options);
    addEventListener("mouseup", (event) => this.#held.delete(`Mouse${event.button}`), options);
    addEventListener("blur", () => this.#held.clear(), options);
    canvas.addEventListener("mousedown", (event) => {
      this.pointer = event;
      this.#press(`Mouse${event.button}`);
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  tap(code: string): void {
    this.#tapped.add(code);
    this.#commands[code]?.();
  }

  take(): Intent {
    const codes = [...new Set([...this.#held, ...this.#tapped])];
    this.#tapped.clear();
    const sum = (ways: typeof WALKS) => codes.reduce((total, code) => plus(total, ways[code] ?? ORIGIN), ORIGIN);
    const walk = sum(WALKS);
    return {
      walk: scaled(walk, 1 / Math.max(length(walk), 1)),
      aim: sum(AIMS),
      buttons: codes.reduce((buttons, code) => buttons | (BUTTONS[code] ?? 0), 0),
    };
  }

  #onKeyDown(event: KeyboardEvent): void {
    const { code } = event;
    const isOurs = code in WALKS || code in BUTTONS || code in this.#commands;
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (code in AIMS) this.pointer = undefined;
    // A key that was down before this view was made only repeats.
    if (event.repeat) this.#held.add(code);
    else this.#press(code);
  }

  #press(code: string): void {
    this.#held.add(code);
    this.tap(code);
  }
}
