import type { Client, Mirror } from "troupe-client";
import { Camera, type Pixel } from "../Camera.js";
import { button, element, Pace } from "../Dom.js";
import { distance, ORIGIN } from "../Plane.js";
import type { View } from "../View.js";
import { drawActor, drawGrid, drawLabel, drawRing } from "./Chart.js";
import { Inspector } from "./Inspector.js";
import { Legend } from "./Legend.js";
import { Lens } from "./Lens.js";
import { hasPlace, labelOf, Palette } from "./Looks.js";

/** With more actors on screen, only the player's and the selected one are labelled. */
const MAX_LABELS = 60;
const PICK_PIXELS = 16;

/** Any game's mirrors, as a map. */
export class WorldView implements View {
  readonly root: HTMLElement;
  readonly #client: Client;
  readonly #camera = new Camera();
  readonly #palette = new Palette();
  readonly #lens = new Lens(this.#camera, (pixel) => this.#select(this.#findAt(pixel)));
  readonly #legend = new Legend(this.#palette, (className) => this.#selectNext(className));
  readonly #inspector = new Inspector(() => this.#select(undefined));
  readonly #panelPace = new Pace(0.2);
  #selected: Mirror | undefined;

  constructor(client: Client) {
    this.#client = client;
    const zoomButtons = element(
      "nav",
      "",
      button("Zoom in", () => this.#lens.zoomBy(1.5)),
      button("Zoom out", () => this.#lens.zoomBy(1 / 1.5)),
      button("Fit", () => this.#lens.reset()),
    );
    const side = element(
      "aside",
      "classes panel",
      element("h2", "", [client.game, client.level].filter(Boolean).join(" · ")),
      this.#legend.root,
      zoomButtons,
      element("p", "", "Drag to pan, scroll to zoom, and click an actor for its properties."),
    );
    this.root = element("div", "mirrors", this.#camera.canvas, side, this.#inspector.root);
  }

  draw(seconds: number): void {
    const camera = this.#camera;
    const { pawn, mirrors } = this.#client;
    const shown = this.#listShown();
    camera.measure();
    const places = shown.map((mirror) => mirror.location);
    this.#lens.update(seconds, pawn?.displayLocation ?? ORIGIN, places);

    drawGrid(camera);
    for (const mirror of shown) drawActor(camera, mirror, this.#palette.of(mirror.className));
    const onScreen = shown.filter((mirror) => camera.sees(mirror.location, 0));
    for (const mirror of onScreen) {
      const isMarked = mirror === pawn || mirror === this.#selected;
      if (isMarked) drawRing(camera, mirror, mirror === this.#selected ? "#fff" : "#f5b83d");
      if (isMarked || onScreen.length <= MAX_LABELS) drawLabel(camera, mirror, labelOf(mirror, this.#client));
    }

    if (!this.#panelPace.isDue(seconds)) return;
    this.#legend.update(mirrors.values());
    // An actor that comes back into view has a new mirror.
    this.#select(mirrors.get(this.#selected?.id ?? "") ?? this.#selected);
  }

  /** Pawns come last, and so are drawn over what they carry. */
  #listShown(): Mirror[] {
    const shown = [...this.#client.mirrors.values()].filter((it) => hasPlace(it) && this.#legend.shows(it.className));
    return [...shown.filter((mirror) => !mirror.isA("APawn")), ...shown.filter((mirror) => mirror.isA("APawn"))];
  }

  #findAt(pixel: Pixel): Mirror | undefined {
    const place = this.#camera.toWorld(pixel);
    const away = (mirror: Mirror) => distance(mirror.displayLocation, place) * this.#camera.zoom;
    return this.#listShown()
      .filter((mirror) => away(mirror) < PICK_PIXELS)
      .sort((a, b) => away(b) - away(a))
      .at(-1);
  }

  #selectNext(className: string): void {
    const ofClass = [...this.#client.mirrors.values()].filter((mirror) => mirror.className === className);
    this.#select(ofClass[(ofClass.findIndex((mirror) => mirror === this.#selected) + 1) % ofClass.length]);
  }

  #select(mirror: Mirror | undefined): void {
    this.#selected = mirror;
    this.#inspector.show(mirror, !this.#client.mirrors.has(mirror?.id ?? ""));
  }
}
