import { Acks } from "./Acks.js";
import { type OutgoingCall, type OutgoingChunk, Overhead, writePacket } from "./Messages.js";
import { OutboundStream } from "./Streams.js";
import { MAX_MESSAGE_BYTES } from "./Wire.js";

const KEEP_ALIVE_SECONDS = 0.2;
const MAX_UNRELIABLE_BYTES = 64 << 10;
const MAX_UNACKNOWLEDGED = 1024;
const UNMEASURED_ROUND_TRIP = 0.2;

interface Sent {
  readonly at: number;
  readonly chunks: readonly OutgoingChunk[];
}

/** Moves the first entries of `queue` that fit the room into a new list. */
function takeFitting<T extends { bytes: Uint8Array }>(queue: T[], overhead: number, room: { bytes: number }): T[] {
  let count = 0;
  for (const { bytes } of queue) {
    if (bytes.length + overhead > room.bytes) break;
    room.bytes -= bytes.length + overhead;
    count++;
  }
  return queue.splice(0, count);
}

/** All that a client sends within one epoch. Times are in seconds, on any steady clock. */
export class Sender {
  /** Of the server's packets. */
  readonly acks = new Acks();
  readonly stream = new OutboundStream();
  readonly epochTick: number;
  roundTrip: number;
  overtaken = 0;
  /** Only the packets that the server answers at once, since only they measure the round trip. */
  readonly #unacknowledged = new Map<number, Sent>();
  readonly #unreliable: OutgoingCall[] = [];
  #unreliableBytes = 0;
  #sequence = 0;
  #sentAt = -Infinity;
  #isAnswerDue = false;

  constructor(epochTick: number, roundTrip: number) {
    this.epochTick = epochTick;
    this.roundTrip = roundTrip;
  }

  /** False if too many are waiting. */
  pushUnreliable(call: OutgoingCall): boolean {
    const bytes = this.#unreliableBytes + call.bytes.length + Overhead.Call;
    if (bytes > MAX_UNRELIABLE_BYTES) return false;
    this.#unreliableBytes = bytes;
    this.#unreliable.push(call);
    return true;
  }

  acknowledge(sequence: number, hasContent: boolean): void {
    this.acks.add(sequence);
    this.#isAnswerDue ||= hasContent || sequence % 4 === 0;
  }

  /** Takes in what the server has acknowledged. */
  hear(acks: Acks, now: number): void {
    for (const [sequence, sent] of this.#unacknowledged) {
      if (sequence > acks.latest) break;
      if (acks.has(sequence)) {
        for (const chunk of sent.chunks) this.stream.noteDelivered(chunk);
        this.roundTrip += (now - sent.at - this.roundTrip) / (this.roundTrip === 0 ? 1 : 8);
      } else if (!acks.hasPassed(sequence)) {
        continue;
      }
      this.#unacknowledged.delete(sequence);
    }
  }

  /** The packets that are due. */
  flush(now: number): Uint8Array[] {
    const patience = 1.5 * (this.roundTrip || UNMEASURED_ROUND_TRIP) + 0.05;
    const chunks = this.stream.takeDue(now, now - patience);
    const packets: Uint8Array[] = [];
    while (chunks.length > 0 || this.#unreliable.length > 0 || this.#isAckDue(now)) {
      const room = { bytes: MAX_MESSAGE_BYTES - Overhead.Packet };
      const calls = takeFitting(this.#unreliable, Overhead.Call, room);
      packets.push(this.#write(calls, takeFitting(chunks, Overhead.Chunk, room), now));
    }
    this.#unreliableBytes = 0;
    return packets;
  }

  #isAckDue(now: number): boolean {
    return this.#isAnswerDue || now - this.#sentAt >= KEEP_ALIVE_SECONDS;
  }

  #write(calls: OutgoingCall[], chunks: OutgoingChunk[], now: number): Uint8Array {
    const sequence = ++this.#sequence;
    const isUrgent = calls.length > 0 || chunks.length > 0 || sequence % 4 === 0;
    if (isUrgent) this.#unacknowledged.set(sequence, { at: now, chunks });
    this.#unacknowledged.delete(sequence - MAX_UNACKNOWLEDGED);
    this.#sentAt = now;
    this.#isAnswerDue = false;
    return writePacket({
      sequence,
      ack: this.acks,
      epochTick: this.epochTick,
      overtaken: this.overtaken,
      calls,
      chunks,
    });
  }
}
