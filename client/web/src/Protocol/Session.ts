import type { Limits } from "../Settings.js";
import type { Counters } from "../Stats.js";
import { Acks } from "./Acks.js";
import { CheckedBuffer, listOf, NO_BYTES } from "./CheckedBuffer.js";
import type { Manifest } from "./Manifest.js";
import { readManifest } from "./ManifestReader.js";
import type { Resume } from "./Messages.js";
import { ProtocolError, required } from "./ProtocolError.js";
import { Sender } from "./Sender.js";
import { InboundStream } from "./Streams.js";
import * as Wire from "./Wire.js";

const HELLO_SECONDS = 0.1;

export interface Welcome {
  readonly manifest: Manifest;
  readonly controller: string;
  readonly level: string;
  readonly timeOrigin: number;
  readonly resume: Resume;
}

export interface Goodbye {
  readonly farewell: Wire.Farewell;
  readonly reason: string;
  /** These two are of a referral. */
  readonly url: string;
  readonly pass: Uint8Array | undefined;
}

/** Gets what a session has put in order, and nothing before a welcome. */
export interface Recipient {
  begin(welcome: Welcome, isTravel: boolean, tick: number, now: number): void;
  applyPacket(packet: Wire.Packet, now: number): void;
  applyState(state: Wire.State): void;
  applyCall(call: Wire.Call): void;
}

/** The protocol over one connection, from the hello on. Bytes and times go in, and bytes come out. */
export class Session {
  sender = new Sender(0, 0);
  /** Has this epoch's welcome been read? */
  isWelcome = false;
  readonly #hello: Uint8Array;
  readonly #recipient: Recipient;
  readonly #limits: Limits;
  readonly #counters: Counters;
  #lanes: InboundStream[];
  #helloAt = -Infinity;
  #isAnswered = false;
  #wasWelcome = false;
  #tick = 0;

  constructor(hello: Uint8Array, recipient: Recipient, limits: Limits, counters: Counters) {
    this.#hello = hello;
    this.#recipient = recipient;
    this.#limits = limits;
    this.#counters = counters;
    this.#lanes = this.#makeLanes();
  }

  /** The messages that are due. */
  flush(now: number): Uint8Array[] {
    if (this.#isAnswered) return this.sender.flush(now);
    if (now - this.#helloAt < HELLO_SECONDS) return [];
    this.#helloAt = now;
    return [this.#hello];
  }

  /** Returns the server's goodbye, if that is what it is. After a ProtocolError, the session is of no more use. */
  receive(message: Uint8Array, now: number): Goodbye | undefined {
    if (message.length > Wire.MAX_MESSAGE_BYTES) throw new ProtocolError(`a message of ${message.length} bytes`);
    const packet = Wire.Packet.getRootAsPacket(new CheckedBuffer(message));
    const goodbye = packet.goodbye();
    if (goodbye) {
      const referral = goodbye.referral();
      const [url, pass] = [referral?.webSocketUrl() ?? "", referral?.passArray()?.slice()];
      return { farewell: goodbye.farewell(), reason: goodbye.reason() ?? "", url, pass };
    }
    if (packet.sequence() === 0) throw new ProtocolError("a packet without a sequence");

    this.#isAnswered = true;
    if (packet.epochTick() > this.sender.epochTick) {
      this.sender = new Sender(packet.epochTick(), this.sender.roundTrip);
      this.#lanes = this.#makeLanes();
      this.isWelcome = false;
    }
    if (packet.tick() >= this.sender.epochTick) this.#handlePacket(packet, now);
    return undefined;
  }

  #makeLanes(): InboundStream[] {
    return [new InboundStream(this.#limits), new InboundStream(this.#limits)];
  }

  /** The six steps under "Sequences and acknowledgements" in docs/wire-format.md. */
  #handlePacket(packet: Wire.Packet, now: number): void {
    const { sender } = this;
    const sequence = packet.sequence();
    if (sender.acks.has(sequence) || sender.acks.hasPassed(sequence)) return;

    const ack = packet.ack();
    if (ack) sender.hear(new Acks(ack.latest(), ack.earlier()), now);
    for (const chunk of listOf(packet.chunksLength(), (index) => packet.chunks(index))) {
      required(this.#lanes[chunk.lane()], "a known lane").receive(chunk.index(), chunk.dataArray() ?? NO_BYTES);
    }

    const isStale = !this.isWelcome || packet.tick() < this.#tick;
    this.#tick = Math.max(this.#tick, packet.tick());

    const hasState = packet.deltasLength() + packet.spawnsLength() + packet.removalsLength() > 0;
    if (isStale && hasState) {
      sender.overtaken++;
      this.#counters.packetsStale++;
    } else {
      sender.acknowledge(sequence, hasState || packet.callsLength() + packet.chunksLength() > 0);
    }

    if (!isStale) this.#recipient.applyPacket(packet, now);

    for (const lane of this.#lanes) {
      for (const message of lane.take()) this.#handleStreamMessage(message, now);
    }
  }

  #handleStreamMessage(bytes: Uint8Array, now: number): void {
    const message = Wire.StreamMessage.getRootAsStreamMessage(new CheckedBuffer(bytes));
    const body = <T>(table: T) => required(message.body(table) as T | null, "its body");
    const kind = message.bodyType();
    if (this.isWelcome === (kind === Wire.Body.Welcome)) {
      throw new ProtocolError(this.isWelcome ? "a second welcome" : "a message before its welcome");
    }
    switch (kind) {
      case Wire.Body.Welcome:
        this.#handleWelcome(body(new Wire.Welcome()), now);
        break;
      case Wire.Body.Call:
        this.#recipient.applyCall(body(new Wire.Call()));
        break;
      case Wire.Body.State:
        this.#recipient.applyState(body(new Wire.State()));
        break;
      default:
        throw new ProtocolError(`a message of the unknown kind ${kind}`);
    }
  }

  #handleWelcome(table: Wire.Welcome, now: number): void {
    const welcome = {
      manifest: readManifest(required(table.manifestArray(), "its manifest"), this.#limits),
      controller: table.controller().toString(),
      level: table.level() ?? "",
      timeOrigin: table.timeOrigin(),
      resume: { epoch: table.epoch(), token: (table.resumeTokenArray() ?? NO_BYTES).slice() },
    };
    if (!Number.isFinite(welcome.timeOrigin)) throw new ProtocolError(`a time origin of ${welcome.timeOrigin}`);
    const isTravel = this.#wasWelcome;
    this.isWelcome = this.#wasWelcome = true;
    this.#recipient.begin(welcome, isTravel, this.#tick, now);
  }
}
