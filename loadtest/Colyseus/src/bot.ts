import { isDeepStrictEqual } from "node:util";

import { Client, Protocol, type Room } from "@colyseus/sdk";

import { Message, ROOM_NAME, STEPS, TICK_RATE, type CrowdState, type Probe } from "./protocol.js";
import type { CrowdRoom } from "./room.js";

/** A client of Colyseus's own SDK that plays the crowd game. */
export class Bot {
  patches = 0;
  patchBytes = 0;
  mismatches = 0;

  private readonly heading = new Uint8Array(2);

  /** Unless it `decodes`, it only counts its patches: one core cannot decode for hundreds of clients. */
  static async join(port: number, decodes: boolean): Promise<Bot> {
    const room = await new Client(`http://127.0.0.1:${port}`).joinOrCreate<CrowdRoom>(ROOM_NAME);
    return new Bot(room, decodes);
  }

  private constructor(
    private readonly room: Room<CrowdRoom, CrowdState>,
    decodes: boolean,
  ) {
    const { events } = room.connection;
    const decode = events.onmessage;
    events.onmessage = (event: { data: ArrayBuffer }) => {
      if (new Uint8Array(event.data)[0] === Protocol.ROOM_STATE_PATCH) {
        this.patches += 1;
        this.patchBytes += event.data.byteLength;
      }
      if (decodes) {
        decode?.(event);
      }
    };
    events.onclose = () => {
      throw new Error("the server closed a connection");
    };
    this.turn();
  }

  step(): void {
    if (Math.random() < 1 / TICK_RATE) {
      this.turn();
    }
    this.room.sendBytes(Message.Heading, this.heading);
  }

  /** Only for a bot that decodes. The answer follows the patches that it describes, so the two must agree. */
  probe(): Promise<Probe> {
    return new Promise((resolve) => {
      const stopListening = this.room.onMessage(Message.Probe, (probe: Probe) => {
        stopListening();
        this.mismatches += Number(!isDeepStrictEqual(this.room.state.pawns.toJSON(), probe.pawns));
        resolve(probe);
      });
      this.room.send(Message.Probe);
    });
  }

  private turn(): void {
    new DataView(this.heading.buffer).setUint16(0, Math.random() * STEPS, true);
  }
}
