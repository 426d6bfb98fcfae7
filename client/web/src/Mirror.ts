/** In centimetres, with Z up. */
export interface Vector {
  readonly X: number;
  readonly Y: number;
  readonly Z: number;
}

/** In degrees. */
export interface Rotator {
  readonly Pitch: number;
  readonly Yaw: number;
  readonly Roll: number;
}

/**
 * A property or an RPC's argument. A 64-bit integer is a bigint, an enum its name, a struct an object, a class its
 * name, an FText its string, an actor its id, and a component `{actor: id, component: name}`. A reference to what the
 * client lacks is null. A map is an object if its keys are text, integers or enums, and otherwise an array of
 * `{Key, Value}`.
 */
export type Value = null | boolean | number | bigint | string | readonly Value[] | Struct;

export interface Struct {
  readonly [member: string]: Value | undefined;
}

/** What the types of a game say about one of its classes. */
export interface ClassType {
  readonly properties: object;
  /** The arguments of each Server RPC. */
  readonly calls: Readonly<Record<string, readonly unknown[]>>;
}

/** The types of a game, as `troupe-types` writes them. */
export interface Game {
  readonly actors: Readonly<Record<string, ClassType>>;
  readonly components: Readonly<Record<string, ClassType>>;
  /** The RPCs that the server may call. */
  readonly call: { readonly name: string; readonly arguments: object };
}

export interface AnyClass extends ClassType {
  readonly properties: Struct;
}

/** Stands for a game whose types are not known. */
export interface AnyGame extends Game {
  readonly actors: Readonly<Record<string, AnyClass>>;
  readonly components: Readonly<Record<string, AnyClass>>;
  readonly call: { readonly name: string; readonly arguments: Struct };
}

/** What actors and components have in common. */
export interface Replica<C extends ClassType = AnyClass> {
  /** With its prefix letter. */
  readonly className: string;
  /** Those that this client has been shown. A change makes a new object, so one that you keep stays as it was. */
  readonly properties: C["properties"];
  /** Is it of that class, or of one derived from it? */
  isA(className: string): boolean;
  /**
   * Calls a Server RPC. Members of a struct that are left out are zero. Returns false, and counts it, if the mirror is
   * gone or the link is down. Throws if the class has no such RPC, or the arguments don't fit it.
   */
  call<F extends keyof C["calls"] & string>(name: F, ...args: C["calls"][F]): boolean;
}

export interface Component<G extends Game = AnyGame, C extends ClassType = AnyClass> extends Replica<C> {
  readonly name: string;
  /** Itself with that class's types, if it is one. */
  as<N extends keyof G["components"] & string>(className: N): Component<G, G["components"][N]> | undefined;
}

/** What a client knows of one actor. Once it is removed, it keeps its last state. */
export interface Mirror<G extends Game = AnyGame, C extends ClassType = AnyClass> extends Replica<C> {
  readonly id: string;
  /** As the server last said. */
  readonly location: Vector;
  readonly rotation: Rotator;
  readonly scale: Vector;
  /** Where to draw it: interpolated at the client's `viewTime`. */
  readonly displayLocation: Vector;
  readonly displayRotation: Rotator;
  /** The owner's id, or null if there is none or the client lacks it. */
  readonly owner: string | null;
  /** By name. */
  readonly components: ReadonlyMap<string, Component<G>>;
  /** Itself with that class's types, if it is one. */
  as<N extends keyof G["actors"] & string>(className: N): Mirror<G, G["actors"][N]> | undefined;
}

/** An RPC from the server, with its `arguments` by parameter name, and its `component` unless it is the actor's own. */
export type Call<G extends Game = AnyGame> = G["call"] & { readonly component: Component<G> | undefined };

/** `out_of_view` also covers starting over after a lost link. */
export type RemovalReason = "destroyed" | "out_of_view" | "travel";
