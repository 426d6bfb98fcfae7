import { Builder } from "flatbuffers";
import { Removal } from "../generated/troupe/wire/removal.js";
import { Connection } from "../src/Connection.js";
import type { Mirror } from "../src/Mirror.js";
import { BitWriter } from "../src/Protocol/Bits.js";
import { CheckedBuffer, NO_BYTES } from "../src/Protocol/CheckedBuffer.js";
import { required } from "../src/Protocol/ProtocolError.js";
import { InboundStream, OutboundStream } from "../src/Protocol/Streams.js";
import * as Wire from "../src/Protocol/Wire.js";
import { type ClientSettings, resolveTuning } from "../src/Settings.js";
import { FakeHost } from "./FakeHost.js";
import { loadFrames } from "./Playback.js";

export interface PacketParts {
  readonly sequence?: number;
  readonly ack?: readonly [latest: number, earlier: number];
  readonly spawn?: {
    readonly id: number;
    readonly classIndex: number;
    readonly slot: number;
    readonly state: Uint8Array;
  };
  readonly deltas?: Uint8Array;
  readonly removals?: readonly number[];
  /** Of the first properties of slot 0. */
  readonly sums?: number[];
  readonly chunk?: { readonly index: number; readonly bytes: Uint8Array };
  readonly pausedTicks?: number;
}

export function readPacket(message: Uint8Array): Wire.Packet {
  return Wire.Packet.getRootAsPacket(new CheckedBuffer(message));
}

/** The messages of the Calls stream that these packets carry. */
export function readStream(messages: readonly Uint8Array[]): Wire.StreamMessage[] {
  const stream = new InboundStream(resolveTuning({}));
  for (const packet of messages.map(readPacket)) {
    for (let index = 0, chunk; index < packet.chunksLength() && (chunk = packet.chunks(index)); index++) {
      if (chunk.lane() === Wire.Lane.Calls) stream.receive(chunk.index(), chunk.dataArray() ?? NO_BYTES);
    }
  }
  return stream.take().map((bytes) => Wire.StreamMessage.getRootAsStreamMessage(new CheckedBuffer(bytes)));
}

/** Bits in the order of reading, with spaces as you like. */
export function bitsOf(text: string): Uint8Array {
  const writer = new BitWriter();
  for (const bit of text.match(/[01]/g) ?? []) writer.flag(bit === "1");
  return writer.finish();
}

const firstMessages = loadFrames()
  .flatMap(({ received }) => received.filter((message) => message !== null))
  .slice(0, 30);
const recordedWelcome = readStream(firstMessages)[0]?.body(new Wire.Welcome()) as Wire.Welcome;

/** That of the vectors' game, which ticks at 30 Hz. */
export const MANIFEST = required(recordedWelcome.manifestArray(), "its manifest");

/** A client, and a server whose every packet a test writes. */
export class FakeServer {
  readonly host = new FakeHost();
  readonly client: Connection;
  tick = 30;
  #sequence = 0;

  constructor(settings: Partial<ClientSettings> = {}) {
    this.client = new Connection({ url: "ws://server", ...settings }, this.host);
  }

  /** What the client has sent on its present socket since the last call. */
  take(): Uint8Array[] {
    this.host.skip(0);
    return this.host.socket.sent.splice(0);
  }

  welcome(manifest = MANIFEST): this {
    const builder = new Builder();
    const [token, bytes] = [builder.createByteVector(Uint8Array.of(1, 0xfe)), builder.createByteVector(manifest)];
    const welcome = Wire.Welcome.createWelcome(builder, 0xabcn, token, 1n, bytes, 0, 100);
    builder.finish(Wire.StreamMessage.createStreamMessage(builder, Wire.Body.Welcome, welcome));
    const stream = new OutboundStream();
    stream.push(builder.asUint8Array());

    this.#sequence = 0;
    this.host.socket.peer?.open();
    while (stream.queuedBytes > 0) {
      for (const chunk of stream.takeDue(0, 0)) {
        this.send({ chunk });
        stream.noteDelivered(chunk);
      }
    }
    return this;
  }

  /** An actor whose fields are all zero, unless `state` says otherwise. */
  spawn(className: string, slot = 0, state = bitsOf("0")): Mirror {
    const classIndex = this.client.world.welcome?.manifest.classes.findIndex(({ name }) => name === className) ?? 0;
    this.tick++;
    this.send({ spawn: { id: slot + 1, classIndex, slot, state } });
    return required(this.client.world.mirrors.get(String(slot + 1)), `a mirror: ${this.client.reason}`);
  }

  /** Returns the packet's sequence. */
  send({
    sequence = ++this.#sequence,
    ack,
    spawn,
    deltas,
    removals = [],
    sums,
    chunk,
    pausedTicks = 0,
  }: PacketParts = {}): number {
    const { Packet } = Wire;
    const builder = new Builder();
    const bytes = (vector?: Uint8Array) => (vector ? builder.createByteVector(vector) : 0);
    const [deltaVector, stateVector] = [bytes(deltas), bytes(spawn?.state)];
    const check = sums ? Wire.Check.createCheck(builder, 0, 0, 0, Wire.Check.createSumsVector(builder, sums)) : 0;
    const chunks = chunk ? [Wire.Chunk.createChunk(builder, Wire.Lane.Calls, chunk.index, bytes(chunk.bytes))] : [];
    const chunkVector = Packet.createChunksVector(builder, chunks);
    Packet.startSpawnsVector(builder, Number(spawn !== undefined));
    if (spawn) Wire.Spawn.createSpawn(builder, spawn.id, 0, spawn.slot, spawn.classIndex);
    const spawnVector = builder.endVector();
    Packet.startRemovalsVector(builder, removals.length);
    for (const slot of [...removals].reverse()) Removal.createRemoval(builder, slot, true);
    const removalVector = builder.endVector();

    Packet.startPacket(builder);
    Packet.addSequence(builder, sequence);
    if (ack) Packet.addAck(builder, Wire.Ack.createAck(builder, ...ack));
    Packet.addTick(builder, this.tick);
    Packet.addDeltas(builder, deltaVector);
    Packet.addSpawns(builder, spawnVector);
    Packet.addSpawnStates(builder, stateVector);
    Packet.addRemovals(builder, removalVector);
    Packet.addCheck(builder, check);
    Packet.addChunks(builder, chunkVector);
    Packet.addPausedTicks(builder, pausedTicks);
    this.#finish(builder);
    return sequence;
  }

  dismiss(farewell: Wire.Farewell, reason: string, url = "", pass: number[] = []): void {
    const builder = new Builder();
    const words = builder.createString(reason);
    const secret = builder.createByteVector(Uint8Array.from(pass));
    const referral = Wire.Referral.createReferral(builder, 0, 0, builder.createString(url), secret);
    Wire.Goodbye.startGoodbye(builder);
    Wire.Goodbye.addFarewell(builder, farewell);
    Wire.Goodbye.addReason(builder, words);
    Wire.Goodbye.addReferral(builder, referral);
    const goodbye = Wire.Goodbye.endGoodbye(builder);
    Wire.Packet.startPacket(builder);
    Wire.Packet.addGoodbye(builder, goodbye);
    this.#finish(builder);
  }

  #finish(builder: Builder): void {
    builder.finish(Wire.Packet.endPacket(builder));
    this.host.socket.peer?.message(builder.asUint8Array());
  }
}
