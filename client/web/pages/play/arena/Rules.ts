// What the page has to know of Arena beyond its mirrors: class defaults, which are not sent. See examples/arena.

import type { Client, Component, Mirror } from "troupe-client";
import type { Game as ArenaGame } from "./Game.js";

export type ArenaClient = Client<ArenaGame>;
export type Actor<N extends keyof ArenaGame["actors"]> = Mirror<ArenaGame, ArenaGame["actors"][N]>;
export type Part<N extends keyof ArenaGame["components"]> = Component<ArenaGame, ArenaGame["components"][N]>;

export const Button = { Run: 1, Fire: 2, Loot: 4, Whirl: 8, Dart: 16, Heal: 32 } as const;

export const SIGHT_DISTANCE = 2000;
export const FIGHTER_RADIUS = 45;
export const BULLET = { speed: 3500, range: 1400, radius: 8 } as const;
export const SHOT_SECONDS = { Gun: 0.3, Dart: 4 } as const;

export type Skill = "Gun" | "Whirl" | "Dart" | "Heal" | "Craft";
export type Item = "UScrap" | "UCircuit" | "UMedkit";
export type Recipe = "ABarricade" | "ATurret";
export type Cost = Partial<Readonly<Record<Item, number>>>;

export const ITEMS: Readonly<Record<Item, { readonly name: string; readonly most: number }>> = {
  UScrap: { name: "Scrap", most: 20 },
  UCircuit: { name: "Circuit", most: 5 },
  UMedkit: { name: "Medkit", most: 3 },
};
export const COSTS: Readonly<Record<Recipe, Cost>> = { ABarricade: { UScrap: 3 }, ATurret: { UScrap: 2, UCircuit: 1 } };

export const isItem = (name: string | null): name is Item => name !== null && Object.hasOwn(ITEMS, name);

export interface Cooldown {
  readonly EndSeconds: number;
  readonly Duration: number;
}

/** In seconds. */
export function remainingOf(cooldown: Cooldown | undefined, now: number): number {
  return cooldown ? Math.min(Math.max(cooldown.EndSeconds - now, 0), cooldown.Duration) : 0;
}

/** From 0 when it starts to 1 when it is ready. */
export function progressOf(cooldown: Cooldown | undefined, now: number): number {
  return cooldown && cooldown.Duration > 0 ? 1 - remainingOf(cooldown, now) / cooldown.Duration : 1;
}

export const healthOf = (actor: Actor<"AFighter"> | Actor<"AStructure">) =>
  actor.components.get("Health")?.as("UHealthComponent")?.properties;

export const cooldownOf = (self: Actor<"AGladiator">, skill: Skill): Cooldown | undefined =>
  self.components.get("Actions")?.as("UActionComponent")?.properties.Cooldowns?.[skill];

export function countOf(self: Actor<"AGladiator">, item: Item): number {
  const counts = self.components.get("Inventory")?.as("UInventoryComponent")?.properties.Counts;
  return counts?.find(({ Key }) => Key === item)?.Value ?? 0;
}
