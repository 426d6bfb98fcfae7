import type { Resume } from "./Protocol/Messages.js";

/** The epoch and the server's token, as text that a page can keep. */
export function formatResume({ epoch, token }: Resume): string {
  return `${epoch.toString(16)}-${Array.from(token, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

export function parseResume(text: string): Resume {
  const [, epoch, token] = /^([\da-f]{1,16})-((?:[\da-f]{2})*)$/.exec(text) ?? [];
  if (epoch === undefined) throw new TypeError("resumeToken is not one that a client gave");
  return {
    epoch: BigInt(`0x${epoch}`),
    token: Uint8Array.from(token?.match(/../g) ?? [], (pair) => parseInt(pair, 16)),
  };
}
