import type { Limits } from "../Settings.js";
import type { OutgoingChunk } from "./Messages.js";
import { overLimit, ProtocolError } from "./ProtocolError.js";
import { CHUNK_WINDOW, MAX_CHUNK_BYTES } from "./Wire.js";

const SIZE_BYTES = 4;
/** An acknowledgement covers 33 packets, so a larger burst would have to be sent twice. */
const CHUNKS_IN_FLIGHT = 24;

/** Puts one lane's chunks in order, and cuts their bytes into messages. */
export class InboundStream {
  readonly #limits: Limits;
  readonly #early = new Map<number, Uint8Array>();
  readonly #messages: Uint8Array[] = [];
  #nextIndex = 0;
  /** What is being filled: a size, and then a message of that size. */
  #piece = new Uint8Array(SIZE_BYTES);
  #filled = 0;
  #isSize = true;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  receive(index: number, bytes: Uint8Array): void {
    if (bytes.length < 1 || bytes.length > MAX_CHUNK_BYTES) throw new ProtocolError(`a chunk of ${bytes.length} bytes`);
    if (index >= this.#nextIndex + CHUNK_WINDOW) {
      throw new ProtocolError(`chunk ${index} while chunk ${this.#nextIndex} is missing`);
    }
    if (index < this.#nextIndex || this.#early.has(index)) return;
    this.#early.set(index, bytes);
    for (let next; (next = this.#early.get(this.#nextIndex));) {
      this.#early.delete(this.#nextIndex++);
      this.#append(next);
    }
  }

  /** The messages that have become whole. */
  take(): Uint8Array[] {
    return this.#messages.splice(0);
  }

  #append(bytes: Uint8Array): void {
    while (bytes.length > 0) {
      const taken = bytes.subarray(0, this.#piece.length - this.#filled);
      this.#piece.set(taken, this.#filled);
      this.#filled += taken.length;
      bytes = bytes.subarray(taken.length);
      if (this.#filled < this.#piece.length) return;

      if (!this.#isSize) this.#messages.push(this.#piece);
      this.#piece = new Uint8Array(this.#isSize ? this.#readSize() : SIZE_BYTES);
      this.#isSize = !this.#isSize;
      this.#filled = 0;
    }
  }

  #readSize(): number {
    const size = new DataView(this.#piece.buffer).getUint32(0, true);
    if (size === 0) throw new ProtocolError("an empty message in a stream");
    if (size > this.#limits.maxUpdateBytes)
      throw overLimit(`a message of ${size} bytes`, this.#limits, "maxUpdateBytes");
    return size;
  }
}

interface Flight extends OutgoingChunk {
  sentAt: number;
}

/** Cuts messages into chunks, and offers each until it is delivered. */
export class OutboundStream {
  /** What has been pushed and not delivered. */
  queuedBytes = 0;
  readonly #uncut: Uint8Array[] = [];
  /** By index, in rising order. */
  readonly #flights = new Map<number, Flight>();
  #nextIndex = 0;

  push(message: Uint8Array): void {
    const framed = new Uint8Array(SIZE_BYTES + message.length);
    new DataView(framed.buffer).setUint32(0, message.length, true);
    framed.set(message, SIZE_BYTES);
    this.#uncut.push(framed);
    this.queuedBytes += framed.length;
  }

  /** The chunks to send now: new ones, and those that were last sent before `lostBefore`. */
  takeDue(now: number, lostBefore: number): OutgoingChunk[] {
    const [oldest = this.#nextIndex] = this.#flights.keys();
    while (this.#uncut.length > 0 && this.#flights.size < CHUNKS_IN_FLIGHT && this.#nextIndex < oldest + CHUNK_WINDOW) {
      const index = this.#nextIndex++;
      this.#flights.set(index, { index, bytes: this.#cut(), sentAt: -Infinity });
    }
    const due = [...this.#flights.values()].filter(({ sentAt }) => sentAt < lostBefore);
    for (const flight of due) flight.sentAt = now;
    return due;
  }

  noteDelivered({ index, bytes }: OutgoingChunk): void {
    if (this.#flights.delete(index)) this.queuedBytes -= bytes.length;
  }

  #cut(): Uint8Array {
    const chunk = new Uint8Array(MAX_CHUNK_BYTES);
    let size = 0;
    for (let bytes; size < chunk.length && (bytes = this.#uncut.shift());) {
      const room = chunk.length - size;
      chunk.set(bytes.subarray(0, room), size);
      size += Math.min(room, bytes.length);
      if (bytes.length > room) this.#uncut.unshift(bytes.subarray(room));
    }
    return chunk.subarray(0, size);
  }
}
