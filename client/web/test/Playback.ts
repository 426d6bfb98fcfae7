import { readFileSync } from "node:fs";
import { Connection } from "../src/Connection.js";
import type { Mirror } from "../src/Mirror.js";
import { readRecording, type RecordedFrame } from "../src/Protocol/Recording.js";
import type { ClientSettings } from "../src/Settings.js";
import { FakeHost } from "./FakeHost.js";

export const VECTORS = "../../tests/Vectors";

export function loadFrames(path = `${VECTORS}/Session.rec`): RecordedFrame[] {
  return [...readRecording(new Uint8Array(readFileSync(path)))];
}

/** A mirror as `troupe-client --dump` has it. */
export function dump({ id, className, location, rotation, scale, owner, properties, components }: Mirror) {
  const parts = [...components].map(
    ([name, part]) => [name, { class: part.className, properties: part.properties }] as const,
  );
  const own = { id, class: className, location, rotation, scale, owner, properties };
  return parts.length > 0 ? { ...own, components: Object.fromEntries(parts) } : own;
}

/** A whole client that is fed a recording. */
export class Playback {
  readonly host = new FakeHost();
  readonly connection: Connection;

  constructor(settings: Partial<ClientSettings> = {}) {
    this.connection = new Connection({ url: "ws://recording", ...settings }, this.host);
  }

  play({ seconds, received }: RecordedFrame): void {
    const { host } = this;
    host.skip(seconds - host.time);
    for (const message of received) {
      if (message) {
        host.socket.peer?.message(message);
      } else {
        if (this.connection.state === "joined") host.socket.peer?.close("the next session begins");
        host.socket.peer?.open();
      }
    }
  }
}
