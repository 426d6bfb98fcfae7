import { element } from "../../Dom.js";

const KEYS: readonly (readonly [keys: string, does: string])[] = [
  ["W A S D", "Move"],
  ["Shift", "Run"],
  ["Click", "Shoot"],
  ["↑ ← ↓ →", "Shoot that way"],
  ["E", "Hold to loot"],
  ["1 2 3", "Skills"],
  ["B T", "Build"],
  ["L", "More scores"],
];

const LEARNING_DISTANCE = 3000;

const drawKeys = (keys: string) => keys.split(" ").map((key) => element("kbd", "", key));

/** It outlasts a view, so that a new round does not unfold the help again. */
let wish: "folded" | "open" | undefined;

/** The keys. It is open until the player has shown that it knows them, or says otherwise. */
export class Help {
  readonly root: HTMLElement;

  constructor() {
    const toggle = element("button", "", ...drawKeys("H"), " Help");
    toggle.addEventListener("click", () => this.toggle());
    const rows = KEYS.flatMap(([keys, does]) => [element("dt", "", ...drawKeys(keys)), element("dd", "", does)]);
    const goal = element("p", "", "A player is worth 3 points, and a monster 1. Your orbs hurt whatever they touch.");
    this.root = element("aside", "help panel", toggle, element("dl", "", ...rows), goal);
  }

  toggle(): void {
    wish = wish === "folded" ? "open" : "folded";
  }

  /** `walked` is how far the player has come, in centimetres. */
  update(walked: number): void {
    if (walked > LEARNING_DISTANCE) wish ??= "folded";
    this.root.classList.toggle("folded", wish === "folded");
  }
}
