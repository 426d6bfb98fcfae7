// What the routes of docs/editor-api.md take and give.

export type Value = null | boolean | number | string | Value[] | Members;
export interface Members {
  [name: string]: Value;
}

export type ValueType = { name: string } & (
  | { kind: "bool" | "integer" | "float" | "string" | "struct" }
  | { kind: "enum"; values: string[] }
  | { kind: "array" | "set"; element: ValueType }
  | { kind: "map"; key: ValueType; value: ValueType }
  | { kind: "class" | "object"; class: string }
);

/** A property without its value, or a struct's member. */
export interface Field {
  name: string;
  type: ValueType;
  editable: boolean;
  tooltip?: string;
  meta?: Record<string, string>;
  min?: number;
  max?: number;
  replicated?: boolean;
  transient?: boolean;
}

export interface Property extends Field {
  category: string;
  value: Value;
}

export interface GameFunction {
  name: string;
  category: string;
  tooltip: string;
  meta: Record<string, string>;
  parameters: { name: string; type: ValueType }[];
  result: ValueType | null;
}

export interface Reflected {
  class: string;
  tooltip: string;
  properties: Property[];
  functions: GameFunction[];
}

export interface Details extends Reflected {
  components: (Reflected & { name: string })[];
  structs: Record<string, Field[]>;
  names: Record<string, string>;
}

export type Vector = Record<"X" | "Y" | "Z", number>;

export interface ActorDetails extends Details {
  id: string;
  name: string;
  owner: string;
  placed: boolean;
  location: Vector;
  rotation: Record<"Pitch" | "Yaw" | "Roll", number>;
  scale: Vector;
}

export interface CallResult {
  result: Value;
  arguments: Members;
  names: Record<string, string>;
}

export interface ActorSummary {
  id: string;
  name: string;
  class: string;
  x: number;
  y: number;
  yaw: number;
  radius?: number;
  box?: [number, number];
}

export type Filter = Record<"search" | "class", string>;
export type Rectangle = Record<"min_x" | "min_y" | "max_x" | "max_y", number>;

export interface ActorPage {
  total: number;
  classes: { name: string; count: number }[];
  actors: ActorSummary[];
}

export interface WorldMap {
  total: number;
  bounds: Rectangle;
  actors: ActorSummary[];
  cell_size: number;
  cells: [x: number, y: number, count: number][];
}

export interface GameClass {
  name: string;
  super: string | null;
  tooltip: string;
  spawnable: boolean;
  blueprintable: boolean;
  blueprint: boolean;
  writes_file: boolean;
}

export interface Status {
  game: string;
  tick: number;
  tick_rate: number;
  players: number;
  level: string | null;
  paused: boolean;
  time_seconds: number;
}

export interface Level {
  actors: number;
  warnings: string[];
}

export interface Ticks {
  tick: number;
  phases: Record<string, number[]>;
}

export interface Traffic {
  class: string;
  property: string;
  bytes: number;
}

export interface Player {
  id: string;
  name: string;
  address: string;
  connected: boolean;
  round_trip_ms: number | null;
  packets_delivered: number;
  packets_lost: number;
  bytes_sent: number;
  bytes_received: number;
}

export interface Relevancy {
  relevant: boolean;
  reason: string;
  explanation: string;
  source: string;
  distance: number | null;
  cull_distance: number | null;
  leave_distance: number | null;
  dormant: boolean;
}
