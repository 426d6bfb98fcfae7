// What the server and the clients agree on.

import { schema, t, type SchemaType } from "@colyseus/schema";

export const ROOM_NAME = "crowd";
export const TICK_RATE = 30;

/** Angles and coordinates travel as 16 bits, which is the cheapest form that resolves a centimetre. */
export const STEPS = 1 << 16;

/** Numbers, since they take one byte where a name takes several. */
export const Message = {
  /** To the server in every tick: two bytes, the low one first. */
  Heading: 0,
  /** To the server, which answers with a `Probe`. */
  Probe: 1,
} as const;

export const Pawn = schema(
  { x: t.uint16(), y: t.uint16(), z: t.uint16(), yaw: t.uint16(), health: t.uint8(), name: t.string() },
  "Pawn",
);
export type Pawn = SchemaType<typeof Pawn>;

export const CrowdState = schema({ pawns: t.map(Pawn).view() }, "CrowdState");
export type CrowdState = SchemaType<typeof CrowdState>;

/** The server's totals since it started, and what the client that asked should hold by now. */
export interface Probe {
  seconds: number;
  cpuMicroseconds: number;
  connectionTicks: number;
  visibleTicks: number;
  headings: number;
  pawns: Record<string, unknown>;
}
