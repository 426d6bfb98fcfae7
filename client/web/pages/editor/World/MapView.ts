import type { Poller } from "../Api/Poller.js";
import type { ActorSummary, WorldMap } from "../Api/Types.js";
import type { Editor } from "../Editor.js";
import { iconButton } from "../Ui/Buttons.js";
import { el, setText, Surface } from "../Ui/Dom.js";
import { countOf, formatCount } from "../Ui/Text.js";
import { complain } from "../Ui/Toasts.js";
import { Camera, type Pixel, type Place } from "./Camera.js";
import { actorsAt } from "./HitTest.js";
import { MapPainter } from "./MapPainter.js";

/** The most actors that are drawn one by one. The server sends the rest as counts. */
const MAX_ACTORS = 2500;
const MARGIN_PIXELS = 60;
const DRAG_PIXELS = 4;
const ZOOM_STEP = 1.6;
/** The least scale at which one actor is shown, so that it stands apart from a crowd. */
const CLOSE_SCALE = 0.05;

/** From the press of a button until its release. */
interface Gesture {
  start: Pixel;
  grip: Place;
  /** The actor that it moves. Without one, it pans. */
  actor: ActorSummary | undefined;
  isDrag: boolean;
}

/** The world from above. Only an actor that is already selected can be dragged, so panning never edits the game. */
export class MapView {
  readonly element: HTMLElement;
  private readonly camera = new Camera();
  private readonly surface = new Surface("Map", (context) => this.paint(context));
  private readonly summary = el("span");
  private readonly position = el("span");
  private readonly poller: Poller<WorldMap>;
  private map: WorldMap | undefined;
  private pointer: Pixel | undefined;
  private gesture: Gesture | undefined;
  private target: Place | undefined;
  private needsFit = true;

  constructor(
    private readonly editor: Editor,
    onSpawn: (place: Place) => void,
  ) {
    const tools = el(
      "div",
      "tools",
      iconButton("plus", "Zoom in", () => this.zoom(ZOOM_STEP)),
      iconButton("minus", "Zoom out", () => this.zoom(1 / ZOOM_STEP)),
      iconButton("fit", "Show everything (Home)", () => this.showAll()),
    );
    const { canvas } = this.surface;
    const hint = el("span", "hint", "Drag the selected actor to move it. Double-click to spawn.");
    const footer = el("footer", {}, this.summary, hint, this.position);
    this.element = el("section", "map panel", el("div", "viewport", canvas, tools), footer);

    this.poller = editor.poll({
      page: "World",
      restMs: 100,
      load: () =>
        editor.api.map({ ...editor.filter.value, ...this.camera.rectangle(MARGIN_PIXELS), limit: MAX_ACTORS }),
      show: (map) => this.show(map),
    });
    editor.filter.watch(() => this.poller.refresh());
    editor.selectedActor.watch(() => this.surface.repaint());
    let level: string | null | undefined;
    editor.status.watch((status) => {
      if (status?.level === level) return;
      level = status?.level;
      this.map = undefined;
      this.needsFit = true;
      this.poller.refresh();
    });

    canvas.tabIndex = 0;
    canvas.onpointerdown = (event) => this.press(event);
    canvas.onpointermove = (event) => this.move([event.offsetX, event.offsetY], event.shiftKey);
    canvas.onpointerup = (event) => this.release(event);
    canvas.onpointercancel = () => this.cancel();
    canvas.onpointerleave = () => this.hover(undefined);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.ondblclick = ({ offsetX, offsetY }) => {
      if (this.actorsAt([offsetX, offsetY]).length === 0) onSpawn(this.camera.toPlace([offsetX, offsetY]));
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(2 ** (-event.deltaY / 250), [event.offsetX, event.offsetY]);
    };
    addEventListener("keydown", (event) => this.onKey(event));
  }

  get centre(): Place {
    return this.camera.centre;
  }

  showSelection(): void {
    const actor = this.selected;
    if (!actor) return;
    this.needsFit = false;
    this.camera.centre = { x: actor.x, y: actor.y };
    this.zoom(Math.max(1, CLOSE_SCALE / this.camera.scale));
  }

  /** The map's own copy if it has one, so that the ring and the actor move as one. */
  private get selected(): ActorSummary | undefined {
    return this.map?.actors.find(({ id }) => id === this.editor.selectedId) ?? this.editor.selectedActor.value;
  }

  private actorsAt(pixel: Pixel): ActorSummary[] {
    return actorsAt(this.map?.actors ?? [], this.camera, pixel);
  }

  private isSelectionAt(pixel: Pixel): boolean {
    const { selected } = this;
    return !!selected && actorsAt([selected], this.camera, pixel).length > 0;
  }

  private show(map: WorldMap): void {
    this.map = map;
    const massed = map.cells.length > 0 ? `, ${formatCount(map.total - map.actors.length)} as density` : "";
    setText(this.summary, `${countOf(map.total, "actor")} here${massed}`);
    this.surface.repaint();
  }

  private paint(context: CanvasRenderingContext2D): void {
    const { camera, map, pointer, selected, target } = this;
    const { canvas } = this.surface;
    [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
    if (this.needsFit) this.showAll();
    const hovered = pointer && !this.gesture?.isDrag ? this.actorsAt(pointer)[0] : undefined;
    canvas.style.cursor = target || (pointer && this.isSelectionAt(pointer)) ? "move" : hovered ? "pointer" : "";
    new MapPainter(context, camera).paint({ map, selected, hovered, target });
  }

  private showAll(): void {
    if (!this.map) return;
    this.needsFit = false;
    this.camera.fit(this.map.bounds);
    this.onCameraMove();
  }

  private zoom(factor: number, around?: Pixel): void {
    this.camera.zoom(factor, around);
    this.onCameraMove();
  }

  private onCameraMove(): void {
    this.surface.repaint();
    this.poller.hurry();
  }

  private hover(pixel: Pixel | undefined): void {
    this.pointer = pixel;
    const place = pixel && this.camera.toPlace(pixel);
    setText(this.position, place ? `X ${Math.round(place.x)}  Y ${Math.round(place.y)}` : "");
    this.surface.repaint();
  }

  private press(event: PointerEvent): void {
    const start: Pixel = [event.offsetX, event.offsetY];
    const actor = event.button === 0 && this.isSelectionAt(start) ? this.selected : undefined;
    this.gesture = { start, grip: this.camera.toPlace(start), actor, isDrag: false };
    this.surface.canvas.setPointerCapture(event.pointerId);
  }

  private move(pixel: Pixel, snaps: boolean): void {
    const { gesture, camera } = this;
    if (gesture) gesture.isDrag ||= Math.hypot(pixel[0] - gesture.start[0], pixel[1] - gesture.start[1]) > DRAG_PIXELS;
    if (gesture?.isDrag && gesture.actor) {
      const { actor, grip } = gesture;
      const place = camera.toPlace(pixel);
      const step = snaps ? camera.gridStep : 1;
      const moved = (axis: keyof Place) => Math.round((actor[axis] + place[axis] - grip[axis]) / step) * step;
      this.target = { x: moved("x"), y: moved("y") };
    } else if (gesture?.isDrag) {
      camera.pin(gesture.grip, pixel);
      this.onCameraMove();
    }
    this.hover(pixel);
  }

  private release({ button }: PointerEvent): void {
    const { gesture, target, editor } = this;
    this.cancel();
    if (gesture?.actor && target) {
      const { id } = gesture.actor;
      editor.change(() => editor.api.editActor(id, { location: { X: target.x, Y: target.y } })).catch(complain);
    } else if (gesture && !gesture.isDrag && button === 0) {
      // Each click takes the next of the actors that lie on one another.
      const actors = this.actorsAt(gesture.start);
      const next = actors[(actors.findIndex(({ id }) => id === editor.selectedId) + 1) % actors.length];
      if (next) editor.selectActor(next);
      else editor.select(undefined);
    }
  }

  private cancel(): void {
    this.gesture = this.target = undefined;
    this.surface.repaint();
  }

  private onKey({ key, target, ctrlKey, metaKey }: KeyboardEvent): void {
    if (ctrlKey || metaKey || (target instanceof Element && target.closest("input, textarea, select, dialog"))) return;
    if (key === "Escape") this.cancel();
    if (key === "f") this.showSelection();
    if (key === "Home" && target === this.surface.canvas) this.showAll();
  }
}
