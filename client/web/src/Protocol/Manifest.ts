import type { Codec } from "./Fields.js";
import type { Direction, Kind, Role } from "./Wire.js";

export interface Type {
  readonly kind: Kind;
  /** Of a struct or an enum. */
  readonly name: string;
  readonly step: number;
  readonly isComponent: boolean;
  /** Of a container. A map's is a struct of key and value. */
  readonly element: Type | undefined;
  readonly members: readonly Member[];
  /** The value of each name. */
  readonly enumerators: ReadonlyMap<string, bigint>;
  /** The first name of each value. */
  readonly enumeratorNames: ReadonlyMap<bigint, string>;
  /** One for each field that a value is flattened into. */
  readonly codecs: readonly Codec[];
  readonly nesting: number;
  readonly hasReferences: boolean;
}

export interface Member {
  readonly name: string;
  readonly type: Type;
  readonly firstField: number;
  readonly isConditional: boolean;
}

export interface Rpc {
  readonly name: string;
  readonly index: number;
  readonly direction: Direction;
  readonly isReliable: boolean;
  readonly parameters: Type;
}

export interface Class {
  readonly name: string;
  readonly index: number;
  readonly parent: Class | undefined;
  readonly role: Role;
  readonly state: Type;
  /** The members of its state, less the bookkeeping that a mirror shows in other ways. */
  readonly listed: readonly Member[];
  /** The property that each field belongs to. */
  readonly propertyOf: readonly Member[];
  readonly rpcs: readonly Rpc[];
}

export interface Manifest {
  readonly game: string;
  readonly tickRate: number;
  readonly history: number;
  readonly maxCallBytes: number;
  readonly classes: readonly Class[];
}

/** Where the state of every actor has these. */
export const ActorField = { Location: 0, Rotation: 3, Scale: 6, Owner: 9, Components: 10 } as const;
export const POSE_FIELDS = 6;
export const TELEPORTS = "ActorTeleports";
export const TICKS_SKIPPED = "ActorTicksSkipped";

export function isA(type: Class | undefined, className: string): boolean {
  while (type !== undefined && type.name !== className) type = type.parent;
  return type !== undefined;
}
