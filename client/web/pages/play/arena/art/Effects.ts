import { type Camera, FONT } from "../../Camera.js";
import { heading, plus, type Point, TURN } from "../../Plane.js";
import { BULLET } from "../Rules.js";
import { INK } from "./Brush.js";
import { FIRE_COLOR, GLOW, HEALING_COLOR, POISON_COLOR, TRACER } from "./Things.js";

/** With this many under way, as in a tab that draws no frames, the oldest makes room. */
const MAX_EFFECTS = 400;
/** From a gladiator's middle. */
const MUZZLE = 75;
const PAIN_PIXELS = 70;

interface Effect {
  readonly place: Point;
  readonly seconds: number;
  /** Below 0 while it waits to begin. */
  age: number;
  /** `share` runs from 0 to 1. */
  readonly draw: (camera: Camera, share: number) => void;
}

const slowing = (share: number) => 1 - (1 - share) ** 3;

/** Whatever is only for show, and soon gone. */
export class Effects {
  #effects: Effect[] = [];

  showShot(from: Point, yaw: number, flight: number, isDart: boolean): void {
    const color = isDart ? POISON_COLOR : FIRE_COLOR;
    const along = (way: number) => plus(from, heading(yaw, way));
    const start = Math.min(MUZZLE, flight);
    const seconds = (flight - start) / BULLET.speed;
    this.#add(from, 0.08, (camera) => GLOW(color).draw(camera, along(start), 0, 1.3));
    this.#add(from, seconds, (camera, share) => {
      const flown = (flight - start) * share;
      // Its tail grows out of the muzzle.
      TRACER(color).draw(camera, along(start + flown), yaw, Math.min(0.4 + flown / 300, 1));
    });
    if (flight < BULLET.range) this.#sparks(along(flight), color, 6, 70, seconds);
  }

  showHealth(place: Point, change: number, isOwn: boolean): void {
    const color = change > 0 ? HEALING_COLOR : isOwn ? "#ff6b6b" : "#fff3d6";
    const text = (change > 0 ? "+" : "") + String(Math.ceil(Math.abs(change)));
    const drift = Math.random() * 70 - 35;
    this.#add(place, 0.6, (camera, share) => {
      const { x, y } = camera.toScreen(place);
      const pen = camera.penOnScreen();
      const at = [x + drift * (0.5 + share), y + 12 - 26 * slowing(share)] as const;
      Object.assign(pen, {
        font: `800 ${isOwn ? 16 : 13}px ${FONT}`,
        textAlign: "center",
        lineJoin: "round",
        lineWidth: 3,
      });
      Object.assign(pen, { fillStyle: color, strokeStyle: INK, globalAlpha: Math.min(3 - 3 * share, 1) });
      pen.strokeText(text, ...at);
      pen.fillText(text, ...at);
    });
    this.#sparks(place, change > 0 ? HEALING_COLOR : "#ff5a4a", 5, 90);
  }

  /** Reddens the sides of the screen. */
  showPain(place: Point): void {
    this.#add(place, 0.35, (camera, share) => {
      const pen = camera.penOnScreen();
      pen.globalAlpha = 1 - share;
      for (const edge of [0, camera.width]) {
        const depth = edge === 0 ? PAIN_PIXELS : -PAIN_PIXELS;
        const red = pen.createLinearGradient(edge, 0, edge + depth, 0);
        red.addColorStop(0, "#e0201080");
        red.addColorStop(1, "#e0201000");
        pen.fillStyle = red;
        pen.fillRect(edge, 0, depth, camera.height);
      }
    });
  }

  showDeath(place: Point): void {
    this.#ring(place, "#ff7a5c", 40, 190);
    this.#sparks(place, "#ff5a4a", 16, 210);
  }

  showRebirth(place: Point): void {
    this.#ring(place, "#cfeaff", 200, 45);
  }

  showWreck(place: Point): void {
    this.#ring(place, FIRE_COLOR, 30, 150);
    this.#sparks(place, "#d9b382", 14, 180);
  }

  advance(seconds: number): void {
    for (const effect of this.#effects) effect.age += seconds;
    this.#effects = this.#effects.filter((effect) => effect.age < effect.seconds);
  }

  draw(camera: Camera): void {
    for (const { place, seconds, age, draw } of this.#effects) {
      if (age >= 0 && camera.sees(place, BULLET.range)) draw(camera, age / seconds);
      camera.pen.globalAlpha = 1;
    }
  }

  #ring(place: Point, color: string, from: number, to: number): void {
    this.#add(place, 0.5, (camera, share) => {
      const pen = camera.penAt(place);
      Object.assign(pen, { strokeStyle: color, lineWidth: 14 * (1 - share), globalAlpha: 1 - share });
      pen.beginPath();
      pen.arc(0, 0, from + (to - from) * slowing(share), 0, TURN);
      pen.stroke();
    });
  }

  #sparks(place: Point, color: string, count: number, reach: number, delay = 0): void {
    const ways = Array.from({ length: count }, () => heading(Math.random() * 360, reach * (0.4 + 0.6 * Math.random())));
    const draw = (camera: Camera, share: number) => {
      const pen = camera.penAt(place);
      const [head, tail] = [slowing(share), slowing(share) * (0.5 + share / 2)];
      Object.assign(pen, { strokeStyle: color, lineWidth: 7 * (1 - share), lineCap: "round" });
      pen.beginPath();
      for (const { X, Y } of ways) {
        pen.moveTo(X * tail, Y * tail);
        pen.lineTo(X * head, Y * head);
      }
      pen.stroke();
    };
    this.#add(place, 0.4, draw, delay);
  }

  #add(place: Point, seconds: number, draw: Effect["draw"], delay = 0): void {
    if (this.#effects.length >= MAX_EFFECTS) this.#effects.shift();
    this.#effects.push({ place, seconds, age: -delay, draw });
  }
}
