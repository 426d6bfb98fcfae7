import type { Camera, Pixel } from "../Camera.js";
import { blend, clamp, ease, minus, plus, type Point } from "../Plane.js";

/** In CSS pixels for a centimetre. */
const MIN_ZOOM = 1e-6;
const MAX_ZOOM = 20;
/** A press that moves fewer pixels is a click. */
const DRAG_PIXELS = 4;
/** The least that fitting shows around the viewpoint, in centimetres. */
const MIN_REACH = 1000;

/** Points a camera. It keeps to the player's viewpoint until it is dragged, and fits the actors until it is zoomed. */
export class Lens {
  readonly #camera: Camera;
  #follows = true;
  #fits = true;
  /** Only grows, so that actors which come and go don't pump the zoom. */
  #reach = MIN_REACH;
  #grip: { readonly start: Pixel; readonly held: Point; isDrag: boolean } | undefined;

  constructor(camera: Camera, onClick: (pixel: Pixel) => void) {
    this.#camera = camera;
    camera.zoom = this.#fittingZoom();
    const { canvas } = camera;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#grip = { start: event, held: camera.toWorld(event), isDrag: false };
    });
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("pointerup", (event) => {
      if (this.#grip?.isDrag === false) onClick(event);
    });
    canvas.addEventListener("lostpointercapture", () => (this.#grip = undefined));
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const held = camera.toWorld(event);
        this.zoomBy(2 ** (-clamp(event.deltaY, -200, 200) / 300));
        if (!this.#follows) this.#pin(held, event);
      },
      { passive: false },
    );
  }

  zoomBy(factor: number): void {
    this.#fits = false;
    this.#camera.zoom = clamp(this.#camera.zoom * factor, MIN_ZOOM, MAX_ZOOM);
  }

  reset(): void {
    this.#follows = this.#fits = true;
    this.#reach = MIN_REACH;
  }

  update(seconds: number, viewpoint: Point, places: readonly Point[]): void {
    const camera = this.#camera;
    if (this.#follows) camera.center = blend(camera.center, viewpoint, ease(seconds, 0.08));
    if (!this.#fits) return;
    for (const { X, Y } of places) {
      this.#reach = Math.max(this.#reach, Math.abs(X - viewpoint.X), Math.abs(Y - viewpoint.Y));
    }
    camera.zoom *= (this.#fittingZoom() / camera.zoom) ** ease(seconds, 0.15);
  }

  #fittingZoom(): number {
    return Math.max((0.45 * Math.min(this.#camera.width, this.#camera.height)) / this.#reach, MIN_ZOOM);
  }

  #drag(pointer: Pixel): void {
    const grip = this.#grip;
    if (!grip) return;
    grip.isDrag ||= Math.hypot(pointer.x - grip.start.x, pointer.y - grip.start.y) > DRAG_PIXELS;
    if (!grip.isDrag) return;
    this.#follows = this.#fits = false;
    this.#pin(grip.held, pointer);
  }

  /** Moves the camera so that `place` is under `pixel`. */
  #pin(place: Point, pixel: Pixel): void {
    this.#camera.center = plus(this.#camera.center, minus(place, this.#camera.toWorld(pixel)));
  }
}
