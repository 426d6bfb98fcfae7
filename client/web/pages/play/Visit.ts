import { Client, type ClientSettings } from "troupe-client";
import { ArenaView, asArena } from "./arena/ArenaView.js";
import { Curtain } from "./Curtain.js";
import { find } from "./Dom.js";
import { Meters } from "./Meters.js";
import type { View } from "./View.js";
import { WorldView } from "./world/WorldView.js";

/** Kept for the tab alone, so that reloading it gets the same player back. */
const RESUME_KEY = "troupe.resume";

/** Without a `title`, the player left of its own accord. */
export type OnEnd = (title?: string, reason?: string) => void;

export const canResume = (): boolean => sessionStorage.getItem(RESUME_KEY) !== null;

/** One stay on the server, from connecting until the client has left or failed. */
export class Visit {
  readonly #client: Client;
  readonly #onEnd: OnEnd;
  readonly #curtain = new Curtain();
  readonly #meters = new Meters();
  readonly #switch = find("#switch", HTMLButtonElement);
  readonly #ended = new AbortController();
  #view: View | undefined;
  #viewEnded = new AbortController();
  #showsMirrors = false;
  #isLeaving = false;
  #lastFrame = performance.now();

  /** Throws for a name or a ticket that is too long to send. */
  constructor(settings: ClientSettings, onEnd: OnEnd) {
    this.#client = new Client({ ...settings, resumeToken: sessionStorage.getItem(RESUME_KEY) ?? undefined });
    this.#onEnd = onEnd;
    this.#client.on("state", () => this.#showState());
    this.#client.on("join", () => this.#enterWorld());
    this.#client.on("spawn", (mirror) => {
      if (mirror === this.#client.controller) this.#curtain.raise();
    });

    const { signal } = this.#ended;
    this.#switch.hidden = true;
    this.#switch.addEventListener("click", () => this.#switchView(), { signal });
    find("#leave", HTMLElement).addEventListener("click", () => this.#leave(), { signal });
    this.#curtain.lower("Connecting", location.host);
    requestAnimationFrame((now) => this.#draw(now));
  }

  #showState(): void {
    const { state, reason } = this.#client;
    const [, farewell, words = reason] = /^(refused|kicked): (.*)$/s.exec(reason) ?? [];
    if (state === "reconnecting") this.#curtain.lower("Reconnecting", reason);
    else if (state === "left") this.#end(this.#isLeaving ? "" : "The server has closed", reason);
    else if (farewell) this.#end(farewell === "kicked" ? "You were kicked" : "The server refused you", words);
    else if (state === "failed") this.#end(this.#view ? "The connection is lost" : "Could not join", reason);
  }

  /** After a join, a reconnection or a travel. The mirrors are all new, and so is the view. */
  #enterWorld(): void {
    const { game, level, resumeToken } = this.#client;
    sessionStorage.setItem(RESUME_KEY, resumeToken);
    document.title = `${game} · Troupe`;
    this.#curtain.lower(`Entering ${level || game}`);
    this.#showView();
  }

  #switchView(): void {
    this.#showsMirrors = !this.#showsMirrors;
    this.#showView();
    // Or the space bar would press it again.
    this.#switch.blur();
  }

  #showView(): void {
    this.#viewEnded.abort();
    this.#viewEnded = new AbortController();
    const { signal } = this.#viewEnded;
    const arena = asArena(this.#client);
    this.#view = arena && !this.#showsMirrors ? new ArenaView(arena, signal) : new WorldView(this.#client);
    find("#stage", HTMLElement).replaceChildren(this.#view.root);
    this.#switch.hidden = !arena;
    this.#switch.textContent = this.#showsMirrors ? "Game" : "Mirrors";
  }

  #draw(now: number): void {
    if (this.#ended.signal.aborted) return;
    requestAnimationFrame((next) => this.#draw(next));
    const seconds = Math.max(now - this.#lastFrame, 0) / 1000;
    this.#lastFrame = now;
    if (this.#client.state === "joined") this.#view?.draw(seconds);
    this.#meters.update(this.#client, seconds);
  }

  #leave(): void {
    this.#isLeaving = true;
    this.#client.leave();
  }

  #end(title: string, reason: string): void {
    sessionStorage.removeItem(RESUME_KEY);
    this.#ended.abort();
    this.#viewEnded.abort();
    this.#curtain.raise();
    find("#stage", HTMLElement).replaceChildren();
    this.#onEnd(title, reason);
  }
}
