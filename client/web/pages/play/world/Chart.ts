import type { Mirror } from "troupe-client";
import { type Camera, FONT } from "../Camera.js";
import { TURN } from "../Plane.js";
import { outlineOf } from "./Looks.js";

/** In CSS pixels. */
const MARKER_SIZE = 7;
const MIN_GRID_SPACING = 40;

const describeLength = (cm: number) => (cm >= 1e5 ? `${cm / 1e5} km` : cm >= 100 ? `${cm / 100} m` : `${cm} cm`);

/** Clears the canvas to a grid in powers of ten, with the world's axes and a scale. */
export function drawGrid(camera: Camera): void {
  const { width, height, zoom } = camera;
  const pen = camera.penOnScreen();
  pen.fillStyle = "#12151c";
  pen.fillRect(0, 0, width + 1, height + 1);

  const origin = camera.toScreen({ X: 0, Y: 0 });
  const drawLines = (spacing: number, color: string) => {
    pen.fillStyle = color;
    for (let x = origin.x % spacing; x < width; x += spacing) pen.fillRect(Math.round(x), 0, 1, height);
    for (let y = origin.y % spacing; y < height; y += spacing) pen.fillRect(0, Math.round(y), width, 1);
  };
  const step = 10 ** Math.ceil(Math.log10(MIN_GRID_SPACING / zoom));
  drawLines((step * zoom) / 5, "#171b24");
  drawLines(step * zoom, "#232936");
  pen.fillStyle = "#5c3439";
  pen.fillRect(Math.round(origin.x), 0, 1, height);
  pen.fillStyle = "#2f5340";
  pen.fillRect(0, Math.round(origin.y), width, 1);

  pen.fillStyle = "#98a2b5";
  pen.fillRect(width - 20 - step * zoom, height - 20, step * zoom, 2);
  pen.font = `12px ${FONT}`;
  pen.textAlign = "right";
  pen.fillText(describeLength(step), width - 20, height - 27);
}

/** A pawn is an arrow and any other actor a diamond, of one size at any zoom, over its shape if it has one. */
export function drawActor(camera: Camera, mirror: Mirror, color: string): void {
  const { displayLocation: place, displayRotation: rotation } = mirror;
  const outline = outlineOf(mirror);
  if (!camera.sees(place, MARKER_SIZE / camera.zoom + (outline ? outline.X + outline.Y : 0))) return;

  const { pen } = camera;
  pen.fillStyle = pen.strokeStyle = color;
  if (outline) {
    camera.penAt(place, rotation.Yaw).beginPath();
    if (outline.isRound) pen.arc(0, 0, outline.X, 0, TURN);
    else pen.rect(-outline.X, -outline.Y, 2 * outline.X, 2 * outline.Y);
    pen.lineWidth = 1 / camera.zoom;
    pen.stroke();
    pen.globalAlpha = 0.15;
    pen.fill();
    pen.globalAlpha = 1;
  }
  camera.penAt(place, rotation.Yaw, MARKER_SIZE / camera.zoom).fill(mirror.isA("APawn") ? ARROW : DIAMOND);
}

const ARROW = new Path2D("M1.2 0 L-0.8 0.8 L-0.4 0 L-0.8 -0.8 Z");
const DIAMOND = new Path2D("M0.7 0 L0 0.7 L-0.7 0 L0 -0.7 Z");

export function drawRing(camera: Camera, mirror: Mirror, color: string): void {
  const pen = camera.penAt(mirror.displayLocation, 0, 1 / camera.zoom);
  pen.beginPath();
  pen.arc(0, 0, 2 * MARKER_SIZE, 0, TURN);
  pen.strokeStyle = color;
  pen.lineWidth = 2;
  pen.stroke();
}

export function drawLabel(camera: Camera, mirror: Mirror, label: string): void {
  const { x, y } = camera.toScreen(mirror.displayLocation);
  const pen = camera.penOnScreen();
  pen.font = `11px ${FONT}`;
  pen.textAlign = "center";
  pen.fillStyle = "#b8c0d0";
  pen.fillText(label, x, y + 4 * MARKER_SIZE, 160);
}
