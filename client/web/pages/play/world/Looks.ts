// How an actor of an unknown game looks, by what every game has in common.

import type { Client, Mirror, Value } from "troupe-client";

/** These have a location like any actor, but it means nothing. */
const PLACELESS = ["AController", "APlayerState", "AGameStateBase", "AGameModeBase"];

export const hasPlace = (mirror: Mirror): boolean => !PLACELESS.some((name) => mirror.isA(name));

/** Gives each class a colour, as far as it can be from those before it. */
export class Palette {
  readonly #colors = new Map<string, string>();

  of(className: string): string {
    const goldenAngle = 137.5;
    const color = this.#colors.get(className) ?? `hsl(${(195 + this.#colors.size * goldenAngle) % 360} 75% 64%)`;
    this.#colors.set(className, color);
    return color;
  }
}

const asText = (value: Value | undefined) => (typeof value === "string" ? value : undefined);

/** Its player's name if it has one, and otherwise its class. */
export function labelOf(mirror: Mirror, client: Client): string {
  const player = client.mirrors.get(asText(mirror.properties.PlayerState) ?? "") ?? mirror;
  return asText(player.properties.PlayerNamePrivate) ?? asText(mirror.properties.PlayerName) ?? mirror.className;
}

/** Half the length and half the width, in centimetres. */
export interface Outline {
  readonly isRound: boolean;
  readonly X: number;
  readonly Y: number;
}

/** That of its root component, if that is a shape and replicated. Failing that, a scaled actor is a cube of 1 m. */
export function outlineOf({ components, scale }: Mirror): Outline | undefined {
  for (const { properties } of components.values()) {
    if (properties.bIsRootComponent !== true) continue;
    if (typeof properties.SphereRadius === "number") {
      const radius = properties.SphereRadius * Math.min(Math.abs(scale.X), Math.abs(scale.Y), Math.abs(scale.Z));
      return { isRound: true, X: radius, Y: radius };
    }
    const extent = properties.BoxExtent as Outline | undefined;
    if (extent) return { isRound: false, X: extent.X * Math.abs(scale.X), Y: extent.Y * Math.abs(scale.Y) };
  }
  const isScaled = scale.X !== 1 || scale.Y !== 1;
  return isScaled ? { isRound: false, X: 50 * Math.abs(scale.X), Y: 50 * Math.abs(scale.Y) } : undefined;
}
