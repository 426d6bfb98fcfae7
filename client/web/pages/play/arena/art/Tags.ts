// What is written over the world, at one size on any screen.

import { type Camera, FONT } from "../../Camera.js";
import { distance, TURN } from "../../Plane.js";
import type { Hero } from "../Hero.js";
import { type ArenaClient, countOf, healthOf, isItem, ITEMS, progressOf } from "../Rules.js";
import type { Figure } from "../Scene.js";
import { OWN_COLOR } from "./Creatures.js";
import { GLOW, POISON_COLOR, PORTAL_COLOR } from "./Things.js";

const PORTAL_RADIUS = 90;
const BAR_WIDTH = 44;
const MAX_NAME_LENGTH = 18;

function write(camera: Camera, text: string, x: number, y: number, color: string): void {
  const pen = camera.penOnScreen();
  pen.font = `600 11px ${FONT}`;
  pen.textAlign = "center";
  pen.fillStyle = "#000000c0";
  pen.fillText(text, x + 1, y + 1);
  pen.fillStyle = color;
  pen.fillText(text, x, y);
}

const shorten = (name: string) =>
  name.length > MAX_NAME_LENGTH ? `${Array.from(name).slice(0, MAX_NAME_LENGTH).join("")}…` : name;

/** A player's name and health. Anything else gets a bar once it is hurt. */
export function drawTag(camera: Camera, figure: Figure, name: string | undefined, hero: Hero | undefined): void {
  const health = healthOf(figure.actor);
  if (!health || (name === undefined && health.Current >= health.Max)) return;
  const isOwn = figure.actor === hero?.actor;
  const { x, y } = camera.toScreen({ X: figure.place.X + 88, Y: figure.place.Y });
  const pen = camera.penOnScreen();
  const fill = (color: string, amount: number) => {
    pen.fillStyle = color;
    pen.fillRect(x - BAR_WIDTH / 2, y - 4, BAR_WIDTH * Math.min(amount / health.Max, 1), 4);
  };
  pen.fillStyle = "#0d0a09d0";
  pen.fillRect(x - BAR_WIDTH / 2 - 1, y - 5, BAR_WIDTH + 2, 6);
  fill("#fff3d6", figure.fadingHealth);
  fill(health.PoisonDoses > 0 ? POISON_COLOR : isOwn ? "#3ecf7c" : "#f0544a", health.Current);
  if (name !== undefined) write(camera, shorten(name), x, y - 9, isOwn ? OWN_COLOR : "#f1ece4");
}

interface Portal {
  readonly location: { X: number; Y: number };
  readonly properties: { Zone: string };
}

/** Rings that run inwards, under the name of the zone that it leads to. */
export function drawPortal(camera: Camera, { location, properties }: Portal, seconds: number): void {
  if (!camera.sees(location, 2 * PORTAL_RADIUS)) return;
  GLOW(PORTAL_COLOR).draw(camera, location, 0, 2.6);
  const pen = camera.penAt(location);
  for (const ring of [0, 1, 2]) {
    const share = 1 - ((seconds / 2 + ring / 3) % 1);
    Object.assign(pen, { strokeStyle: PORTAL_COLOR, lineWidth: 2 + 8 * share });
    pen.beginPath();
    pen.arc(0, 0, PORTAL_RADIUS * share, 0, TURN);
    pen.stroke();
  }
  const { x, y } = camera.toScreen({ X: location.X + 1.3 * PORTAL_RADIUS, Y: location.Y });
  write(camera, `To ${shorten(properties.Zone)}`, x, y, PORTAL_COLOR);
}

/** The progress of looting, or else how to begin it when something is within reach. */
export function drawLootHint(camera: Camera, client: ArenaClient, { actor, place, isDead }: Hero): void {
  const { ActorState, LootProgress, LootReach } = actor.properties;
  const { x, y } = camera.toScreen({ X: place.X - 100, Y: place.Y });
  if (ActorState === "Loot") {
    const pen = camera.penAt(place);
    const strokeArc = (color: string, width: number, share: number) => {
      Object.assign(pen, { strokeStyle: color, lineWidth: width, lineCap: "round" });
      pen.beginPath();
      pen.arc(0, 0, 85, 0, share * TURN);
      pen.stroke();
    };
    strokeArc("#0d0a09a0", 16, 1);
    strokeArc(OWN_COLOR, 10, progressOf(LootProgress, client.serverTime));
    return;
  }
  if (isDead) return;
  for (const { location, properties } of client.all("APickupBase")) {
    const { Item, Count } = properties.Contents;
    if (!properties.bAvailable || !isItem(Item) || distance(location, place) > LootReach) continue;
    const { name, most } = ITEMS[Item];
    const hint = countOf(actor, Item) < most ? `Hold E: ${name} × ${Count}` : `${name}: you can carry no more`;
    write(camera, hint, x, y + 10, "#ffffff");
    return;
  }
}
