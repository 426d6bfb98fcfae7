import { element, setShare, setText } from "../../Dom.js";
import { OWN_COLOR } from "../art/Creatures.js";
import type { Sprite } from "../art/Sprite.js";
import { BARRICADE_ICON, DART_ICON, GUN_ICON, ITEM_SPRITES, TURRET_GUN, WHIRL_ICON } from "../art/Things.js";
import { type Actor, cooldownOf, type Cost, COSTS, countOf, healthOf, type Item, ITEMS } from "../Rules.js";
import { progressOf, remainingOf, type Skill } from "../Rules.js";

interface Action {
  readonly name: string;
  /** As it is labelled, and as KeyboardEvent.code. */
  readonly key: readonly [label: string, code: string];
  readonly skill: Skill;
  readonly icon: Sprite;
  readonly cost?: Cost;
}

const ACTIONS: readonly Action[] = [
  { name: "Gun", key: ["Click", "Space"], skill: "Gun", icon: GUN_ICON },
  { name: "Whirl", key: ["1", "Digit1"], skill: "Whirl", icon: WHIRL_ICON },
  { name: "Dart", key: ["2", "Digit2"], skill: "Dart", icon: DART_ICON },
  { name: "Heal", key: ["3", "Digit3"], skill: "Heal", icon: ITEM_SPRITES.UMedkit, cost: { UMedkit: 1 } },
  { name: "Barricade", key: ["B", "KeyB"], skill: "Craft", icon: BARRICADE_ICON, cost: COSTS.ABarricade },
  { name: "Turret", key: ["T", "KeyT"], skill: "Craft", icon: TURRET_GUN(OWN_COLOR), cost: COSTS.ATurret },
];

/** Enough for the largest icon on the finest screen. */
const ICON_PIXELS = 120;

const listCost = (cost: Cost = {}) => Object.entries(cost) as [Item, number][];

function makeSlot(action: Action, tap: (code: string) => void) {
  const { name, key, icon, cost } = action;
  const wait = element("b");
  const price = listCost(cost).flatMap(([item, count]) => [String(count), ITEM_SPRITES[item].render(ICON_PIXELS / 3)]);
  const face = element("span", "face", icon.render(ICON_PIXELS), element("span", "price", ...price), wait);
  const root = element("button", "slot", face, element("kbd", "", key[0]), name);
  root.ariaLabel = name;
  root.title = listCost(cost).reduce((text, [item, count]) => `${text}\n${count} × ${ITEMS[item].name}`, name);
  root.addEventListener("click", () => tap(key[1]));
  return { ...action, root, wait };
}

function makePocket(item: Item) {
  const count = element("b");
  const root = element("li", "", ITEM_SPRITES[item].render(ICON_PIXELS), element("span", "", ITEMS[item].name), count);
  return { item, root, count };
}

/** The player's health, skills and recipes, and beside them the pouch with what it carries. */
export class Belt {
  readonly root: HTMLElement;
  readonly pouch: HTMLElement;
  readonly #healthText = element("span");
  readonly #health = element("div", "health", element("i"), this.#healthText);
  readonly #slots;
  readonly #pockets = (Object.keys(ITEMS) as Item[]).map(makePocket);

  constructor(tap: (code: string) => void) {
    this.#slots = ACTIONS.map((action) => makeSlot(action, tap));
    this.root = element("div", "belt panel", this.#health, ...this.#slots.map(({ root }) => root));
    this.pouch = element("ul", "pouch panel", ...this.#pockets.map(({ root }) => root));
    this.pouch.ariaLabel = "Inventory";
  }

  update(self: Actor<"AGladiator">, now: number): void {
    const { Current = 0, Max = 1, PoisonDoses = 0, RegenerationDoses = 0 } = healthOf(self) ?? {};
    const effect = PoisonDoses > 0 ? " · poisoned" : RegenerationDoses > 0 ? " · healing" : "";
    setText(this.#healthText, `${Math.ceil(Current)} / ${Math.ceil(Max)}${effect}`);
    setShare(this.#health, Current / Max);
    this.#health.classList.toggle("poisoned", PoisonDoses > 0);
    this.#health.classList.toggle("low", Current < Max / 3);

    for (const { root, wait, skill, cost } of this.#slots) {
      const cooldown = cooldownOf(self, skill);
      const remaining = remainingOf(cooldown, now);
      const isLacking = listCost(cost).some(([item, count]) => countOf(self, item) < count);
      setShare(wait, progressOf(cooldown, now));
      setText(wait, remaining > 0 && skill !== "Gun" ? String(Math.ceil(remaining)) : "");
      root.classList.toggle("lacking", isLacking);
    }
    for (const { item, count } of this.#pockets) setText(count, `${countOf(self, item)} / ${ITEMS[item].most}`);
  }
}
