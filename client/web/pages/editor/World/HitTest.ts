import type { ActorSummary } from "../Api/Types.js";
import type { Camera, Pixel, Place } from "./Camera.js";

const REACH_PIXELS = 9;

function covers({ x, y, yaw, radius, box }: ActorSummary, place: Place): boolean {
  const [dx, dy] = [place.x - x, place.y - y];
  if (!box) return Math.hypot(dx, dy) <= (radius ?? 0);
  const [cos, sin] = [Math.cos((yaw * Math.PI) / 180), Math.sin((yaw * Math.PI) / 180)];
  return Math.abs(dx * cos + dy * sin) <= box[0] && Math.abs(dy * cos - dx * sin) <= box[1];
}

function areaOf({ radius = 0, box }: ActorSummary): number {
  return box ? 4 * box[0] * box[1] : Math.PI * radius ** 2;
}

/** The actors at a pixel: those whose marks are in reach, nearest first, then the shapes around it, smallest first. */
export function actorsAt(actors: ActorSummary[], camera: Camera, pixel: Pixel): ActorSummary[] {
  const place = camera.toPlace(pixel);
  const pixelsTo = ({ x, y }: Place) => Math.hypot(x - place.x, y - place.y) * camera.scale;
  const near = actors.filter((actor) => pixelsTo(actor) <= REACH_PIXELS);
  const around = actors.filter((actor) => pixelsTo(actor) > REACH_PIXELS && covers(actor, place));
  return [...near.sort((a, b) => pixelsTo(a) - pixelsTo(b)), ...around.sort((a, b) => areaOf(a) - areaOf(b))];
}
