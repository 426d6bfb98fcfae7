/** Past one of these the client fails, with a reason that names it. */
export interface Limits {
  /** The manifest, or one update or RPC in a stream. */
  readonly maxUpdateBytes: number;
  /** Reliable RPCs that the server has not acknowledged. */
  readonly maxSendQueueBytes: number;
  /** The state of all mirrors together, with the history that deltas need. */
  readonly maxMirrorBytes: number;
  readonly maxStringBytes: number;
  readonly maxContainerElements: number;
  /** Of structs and containers in a type. */
  readonly maxNesting: number;
}

export interface ClientSettings extends Partial<Limits> {
  /** Such as `ws://127.0.0.1:7778/ws`. */
  readonly url: string;
  /** Up to 64 bytes of UTF-8 without control characters. A server that asks for tickets goes by the ticket's name. */
  readonly name?: string;
  /** A signed JWT, for a server that asks for one. A function is asked anew for each connection. */
  readonly ticket?: string | (() => string | Promise<string>);
  /** An earlier client's `resumeToken`, to get its player back, as after reloading a page. */
  readonly resumeToken?: string;
  /** How far display poses lag behind the newest state, up to 1. It is at least two ticks, and grows with jitter. */
  readonly interpolationSeconds?: number;
  /** Silence after which joining has failed, or a link counts as down. */
  readonly timeoutSeconds?: number;
  /** How long to keep trying to get back once the link is down. 0 gives up at once. */
  readonly reconnectSeconds?: number;
}

const MIB = 1 << 20;

/** Each number's default, least and most. */
const NUMBERS = {
  interpolationSeconds: [0.1, 0, 1],
  timeoutSeconds: [5, 0.1, 3600],
  reconnectSeconds: [30, 0, Infinity],
  maxUpdateBytes: [16 * MIB, 1, 1024 * MIB],
  maxSendQueueBytes: [4 * MIB, 1, 1024 * MIB],
  maxMirrorBytes: [256 * MIB, 1, Infinity],
  maxStringBytes: [MIB, 1, 256 * MIB],
  maxContainerElements: [100_000, 1, 2 ** 31],
  maxNesting: [16, 2, 128],
} as const;

export type Tuning = Readonly<Record<keyof typeof NUMBERS, number>>;

/** Fills in the defaults. Throws for a number that is out of range. */
export function resolveTuning(settings: Partial<Tuning>): Tuning {
  const entries = Object.entries(NUMBERS).map(([name, [usual, least, most]]) => {
    const value = settings[name as keyof Tuning] ?? usual;
    if (!(value >= least && value <= most))
      throw new RangeError(`${name} must be from ${least} to ${most}, not ${value}`);
    return [name, value];
  });
  return Object.fromEntries(entries) as Tuning;
}
