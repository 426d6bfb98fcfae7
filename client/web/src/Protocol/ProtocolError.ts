import type { Limits } from "../Settings.js";

/** The server broke the protocol, or passed a limit. The message completes "the server sent …". */
export class ProtocolError extends Error {
  override name = "ProtocolError";
}

export function overLimit(what: string, limits: Limits, setting: keyof Limits): ProtocolError {
  return new ProtocolError(`${what}, which is over ${setting} (${limits[setting]})`);
}

/** For what the protocol demands: a required field, or the target of an index. */
export function required<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new ProtocolError(`a message that lacks ${what}`);
  return value;
}
