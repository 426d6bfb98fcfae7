import type { ActorSummary, WorldMap } from "../Api/Types.js";
import { colourOf } from "../Ui/Colours.js";
import { formatDistance } from "../Ui/Text.js";
import type { Camera, Pixel, Place } from "./Camera.js";

/** With more actors than these, they lose their names, and then shrink to dots. */
const MAX_LABELLED = 60;
const MAX_DETAILED = 800;
const MAX_LABEL_LENGTH = 32;

/** Its corners, as radians from the facing and pixels from the middle. */
const ARROWHEAD = [
  [0, 7],
  [2.4, 6.5],
  [Math.PI, 2.5],
  [-2.4, 6.5],
] as const;

const BACKGROUND = "#101319";
const SELECTED = "#ffb347";

export interface Scene {
  map: WorldMap | undefined;
  selected: ActorSummary | undefined;
  hovered: ActorSummary | undefined;
  /** Where the selected actor is being dragged to. */
  target: Place | undefined;
}

/** Paints one frame of the map. */
export class MapPainter {
  private readonly labels: DOMRect[] = [];

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly camera: Camera,
  ) {}

  paint({ map, selected, hovered, target }: Scene): void {
    const actors = map?.actors ?? [];
    this.context.fillStyle = BACKGROUND;
    this.context.fillRect(0, 0, this.camera.width, this.camera.height);
    this.grid();
    if (map) this.cells(map);
    this.actors(actors);
    if (hovered) this.highlight(hovered, "#ffffff");
    if (selected) this.highlight(selected, SELECTED);
    if (selected && target) this.move(selected, target);
    if (selected) this.label(selected, selected.name, SELECTED);
    if (hovered) this.label(hovered, hovered.name, "#ffffff");
    if (actors.length <= MAX_LABELLED) {
      for (const actor of actors) this.label(actor, actor.name, "#939db0");
    }
    this.ruler();
  }

  private grid(): void {
    const { context, camera } = this;
    const step = camera.gridStep;
    const view = camera.rectangle(0);
    const shade = (line: number, axis: string) => (line === 0 ? axis : line % 5 === 0 ? "#212733" : "#181c25");
    // The lines are counted from the edge, since far from the origin adding one to a line's number changes nothing.
    for (let count = 0; count <= camera.width / (step * camera.scale); count++) {
      const line = Math.ceil(view.min_y / step) + count;
      context.fillStyle = shade(line, "#54292f");
      context.fillRect(Math.round(camera.toPixel({ x: 0, y: line * step })[0]), 0, 1, camera.height);
    }
    for (let count = 0; count <= camera.height / (step * camera.scale); count++) {
      const line = Math.ceil(view.min_x / step) + count;
      context.fillStyle = shade(line, "#274a34");
      context.fillRect(0, Math.round(camera.toPixel({ x: line * step, y: 0 })[1]), camera.width, 1);
    }
  }

  /** Actors that are too many to list come as counts, and are drawn as a density. */
  private cells({ cells, cell_size: size }: WorldMap): void {
    const { context, camera } = this;
    const most = cells.reduce((high, [, , count]) => Math.max(high, count), 1);
    const cornerAt = (x: number, y: number) => camera.toPixel({ x, y }).map(Math.round) as Pixel;
    context.fillStyle = "#5b9dff";
    for (const [x, y, count] of cells) {
      context.globalAlpha = 0.1 + (0.6 * count) / most;
      const [left, top] = cornerAt(x + size, y);
      const [right, bottom] = cornerAt(x, y + size);
      context.fillRect(left, top, Math.max(right - left - 1, 1), Math.max(bottom - top - 1, 1));
    }
    context.globalAlpha = 1;
  }

  private actors(actors: ActorSummary[]): void {
    const { context } = this;
    let className = "";
    for (const actor of actors) {
      if (actor.class !== className) context.fillStyle = context.strokeStyle = colourOf((className = actor.class));
      if (this.isShaped(actor)) {
        this.outline(actor, 0);
        context.globalAlpha = 0.2;
        context.fill();
        context.globalAlpha = 1;
        context.stroke();
      } else if (actors.length > MAX_DETAILED) {
        const [left, top] = this.camera.toPixel(actor);
        context.fillRect(left - 1.5, top - 1.5, 3, 3);
      } else {
        this.pointer(actor);
      }
    }
  }

  private isShaped({ radius = 0, box }: ActorSummary): boolean {
    return Math.max(radius, ...(box ?? [])) * this.camera.scale >= 5;
  }

  /** An arrowhead that points where the actor faces. */
  private pointer(actor: ActorSummary): void {
    const [left, top] = this.camera.toPixel(actor);
    const angle = ((actor.yaw - 90) * Math.PI) / 180;
    this.context.beginPath();
    for (const [turn, reach] of ARROWHEAD) {
      this.context.lineTo(left + reach * Math.cos(angle + turn), top + reach * Math.sin(angle + turn));
    }
    this.context.fill();
  }

  /** Makes the actor's shape the current path, grown by some pixels. */
  private outline(actor: ActorSummary, growth: number): void {
    const { context, camera } = this;
    context.save();
    context.translate(...camera.toPixel(actor));
    context.rotate(((actor.yaw - 90) * Math.PI) / 180);
    context.beginPath();
    if (actor.box && this.isShaped(actor)) {
      const [length, width] = [actor.box[0] * camera.scale + growth, actor.box[1] * camera.scale + growth];
      context.rect(-length, -width, 2 * length, 2 * width);
    } else {
      context.arc(0, 0, Math.max((actor.radius ?? 0) * camera.scale, growth > 0 ? 7 : 0) + growth, 0, 2 * Math.PI);
      if (growth === 0) context.lineTo(0, 0);
    }
    context.restore();
  }

  private highlight(actor: ActorSummary, colour: string): void {
    this.context.fillStyle = colourOf(actor.class);
    if (!this.isShaped(actor)) this.pointer(actor);
    this.outline(actor, 4);
    this.context.strokeStyle = colour;
    this.context.lineWidth = 1.5;
    this.context.stroke();
  }

  private move(actor: ActorSummary, target: Place): void {
    const { context, camera } = this;
    context.setLineDash([4, 4]);
    context.beginPath();
    context.moveTo(...camera.toPixel(actor));
    context.lineTo(...camera.toPixel(target));
    context.stroke();
    context.setLineDash([]);
    this.highlight({ ...actor, ...target }, SELECTED);
    this.label({ ...actor, ...target }, `X ${target.x}  Y ${target.y}`, SELECTED);
  }

  /** Left out if it would cover an earlier one. */
  private label(actor: ActorSummary, text: string, colour: string): void {
    const { context, camera } = this;
    const shown = text.length > MAX_LABEL_LENGTH ? `${text.slice(0, MAX_LABEL_LENGTH)}…` : text;
    const [left, top] = camera.toPixel(actor);
    const { width } = context.measureText(shown);
    const drop = Math.min(Math.max((actor.radius ?? Math.min(...(actor.box ?? [0]))) * camera.scale, 7), 40) + 6;
    const box = new DOMRect(left - width / 2 - 3, top + drop, width + 6, 14);
    const overlaps = (other: DOMRect) =>
      box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
    if (this.labels.some(overlaps)) return;
    this.labels.push(box);
    context.lineJoin = "round";
    context.lineWidth = 3;
    context.strokeStyle = BACKGROUND;
    context.strokeText(shown, box.left + 3, box.top + 10);
    context.fillStyle = colour;
    context.fillText(shown, box.left + 3, box.top + 10);
  }

  /** The axes' directions, each as long as a square of the grid. */
  private ruler(): void {
    const { context, camera } = this;
    const length = Math.round(camera.gridStep * camera.scale);
    const bottom = camera.height - 16;
    context.fillStyle = "#f0717d";
    context.fillRect(16, bottom - length, 2, length);
    context.fillText("X", 13, bottom - length - 6);
    context.fillStyle = "#62cf8b";
    context.fillRect(16, bottom, length, 2);
    context.fillText("Y", 22 + length, bottom + 5);
    context.fillStyle = "#c5ccda";
    context.fillText(formatDistance(camera.gridStep), 24, bottom - 6);
  }
}
