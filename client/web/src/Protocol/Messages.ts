// The FlatBuffers that a client writes.

import { Builder } from "flatbuffers";
import * as Wire from "./Wire.js";

export interface Resume {
  readonly epoch: bigint;
  readonly token: Uint8Array;
}

export interface OutgoingCall {
  readonly actor: bigint;
  readonly component: number;
  readonly rpcIndex: number;
  readonly bytes: Uint8Array;
}

export interface OutgoingChunk {
  readonly index: number;
  readonly bytes: Uint8Array;
}

export interface OutgoingPacket {
  readonly sequence: number;
  readonly ack: { readonly latest: number; readonly earlier: number };
  readonly epochTick: number;
  readonly overtaken: number;
  readonly calls: readonly OutgoingCall[];
  readonly chunks: readonly OutgoingChunk[];
}

/** The most that each takes beyond the bytes that it carries. */
export const Overhead = { Packet: 96, Call: 56, Chunk: 40 } as const;

function finishPacket(builder: Builder): Uint8Array {
  builder.finish(Wire.Packet.endPacket(builder));
  return builder.asUint8Array();
}

function addCall(builder: Builder, { actor, component, rpcIndex, bytes }: OutgoingCall): number {
  return Wire.Call.createCall(builder, actor, component, rpcIndex, builder.createByteVector(bytes));
}

function addChunk(builder: Builder, { index, bytes }: OutgoingChunk): number {
  return Wire.Chunk.createChunk(builder, Wire.Lane.Calls, index, builder.createByteVector(bytes));
}

/** How a client comes to a server of a cluster. */
export interface Introduction {
  readonly pass?: Uint8Array | undefined;
  readonly isReferred?: boolean;
}

export function writeHello(
  name: string,
  ticket: string,
  resume: Resume | undefined,
  { pass, isReferred = false }: Introduction = {},
): Uint8Array {
  const builder = new Builder();
  const hello = Wire.Hello.createHello(
    builder,
    Wire.PROTOCOL_VERSION,
    builder.createString(name),
    builder.createString(ticket),
    resume?.epoch ?? 0n,
    resume ? builder.createByteVector(resume.token) : 0,
    pass ? builder.createByteVector(pass) : 0,
    isReferred,
  );
  Wire.Packet.startPacket(builder);
  Wire.Packet.addHello(builder, hello);
  const message = finishPacket(builder);
  if (message.length > Wire.MAX_MESSAGE_BYTES) {
    throw new RangeError(
      `the name and ticket make a message of ${message.length} bytes, and ${Wire.MAX_MESSAGE_BYTES} fit`,
    );
  }
  return message;
}

export function writeGoodbye(): Uint8Array {
  const builder = new Builder(64);
  Wire.Goodbye.startGoodbye(builder);
  const goodbye = Wire.Goodbye.endGoodbye(builder);
  Wire.Packet.startPacket(builder);
  Wire.Packet.addGoodbye(builder, goodbye);
  return finishPacket(builder);
}

export function writePacket(packet: OutgoingPacket): Uint8Array {
  const builder = new Builder(64);
  const calls = packet.calls.map((call) => addCall(builder, call));
  const chunks = packet.chunks.map((chunk) => addChunk(builder, chunk));
  const callVector = calls.length > 0 ? Wire.Packet.createCallsVector(builder, calls) : 0;
  const chunkVector = chunks.length > 0 ? Wire.Packet.createChunksVector(builder, chunks) : 0;
  Wire.Packet.startPacket(builder);
  Wire.Packet.addSequence(builder, packet.sequence);
  Wire.Packet.addAck(builder, Wire.Ack.createAck(builder, packet.ack.latest, packet.ack.earlier));
  Wire.Packet.addTick(builder, packet.epochTick);
  Wire.Packet.addCalls(builder, callVector);
  Wire.Packet.addChunks(builder, chunkVector);
  Wire.Packet.addOvertaken(builder, packet.overtaken & 0xffff);
  return finishPacket(builder);
}

/** A StreamMessage, without its size. */
export function writeStreamCall(call: OutgoingCall): Uint8Array {
  const builder = new Builder(call.bytes.length + 128);
  builder.finish(Wire.StreamMessage.createStreamMessage(builder, Wire.Body.Call, addCall(builder, call)));
  return builder.asUint8Array();
}
