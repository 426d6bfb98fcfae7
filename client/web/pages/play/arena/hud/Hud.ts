import { element, Pace, setText } from "../../Dom.js";
import type { Hero } from "../Hero.js";
import { type ArenaClient, remainingOf } from "../Rules.js";
import type { Scene } from "../Scene.js";
import { Belt } from "./Belt.js";
import { Help } from "./Help.js";
import { Minimap } from "./Minimap.js";
import { Scoreboard } from "./Scoreboard.js";

/** One more takes the place of the oldest. */
const MAX_NOTICES = 4;
const HURRY_SECONDS = 15;
/** For so long into a round, the winner of the last one is shown. */
const ANNOUNCEMENT_SECONDS = 6;

/** All that lies over the canvas. */
export class Hud {
  readonly root: HTMLElement;
  readonly help = new Help();
  readonly scoreboard = new Scoreboard();
  readonly #client: ArenaClient;
  readonly #scene: Scene;
  readonly #belt: Belt;
  readonly #minimap: Minimap;
  readonly #round = element("span");
  readonly #clock = element("strong");
  readonly #banner = element("h2", "banner");
  readonly #notices = element("ul", "notices");
  readonly #pace = new Pace(0.1);

  /** `tap` presses a key, for those who click on its slot. */
  constructor(client: ArenaClient, scene: Scene, tap: (code: string) => void) {
    this.#client = client;
    this.#scene = scene;
    this.#belt = new Belt(tap);
    this.#minimap = new Minimap(client, scene);
    this.#clock.role = "timer";
    this.#notices.role = "log";
    this.root = element(
      "div",
      "hud",
      element("div", "round panel", this.#clock, this.#round),
      this.scoreboard.root,
      this.#minimap.root,
      this.#belt.root,
      this.#belt.pouch,
      this.help.root,
      this.#banner,
      this.#notices,
    );
  }

  notify(text: string): void {
    const notice = this.#notices.appendChild(element("li", "", text));
    notice.addEventListener("animationend", () => notice.remove());
    if (this.#notices.children.length > MAX_NOTICES) this.#notices.firstElementChild?.remove();
  }

  update(seconds: number, hero: Hero | undefined): void {
    if (hero) this.#belt.update(hero.actor, this.#client.serverTime);
    this.help.update(this.#scene.figures.get(hero?.actor.id ?? "")?.walked ?? 0);
    if (!this.#pace.isDue(seconds)) return;
    this.root.classList.toggle("dead", hero?.isDead ?? false);
    this.#minimap.update(hero);
    this.scoreboard.update(this.#client);

    const state = this.#client.all("AArenaGameState")[0]?.properties;
    if (!state) return;
    const left = Math.ceil(remainingOf(state.RoundClock, this.#client.serverTime));
    setText(this.#round, `Round ${state.Round} · ${this.#client.level}`);
    setText(this.#clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    this.#clock.classList.toggle("urgent", left <= HURRY_SECONDS);
    const isFresh = state.RoundClock.Duration - left < ANNOUNCEMENT_SECONDS;
    setText(this.#banner, hero?.isDead ? "You have fallen" : isFresh ? state.Announcement : "");
  }
}
