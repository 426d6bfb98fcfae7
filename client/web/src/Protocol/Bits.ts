import { ProtocolError } from "./ProtocolError.js";

/** The widest code that still fits a double exactly. */
const EXACT_BITS = 52;

export class BitReader {
  /** How many fields the containers read so far have gained. */
  fieldsAdded = 0;
  readonly #bytes: Uint8Array;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get bitsLeft(): number {
    return this.#bytes.length * 8 - this.#position;
  }

  flag(): boolean {
    return ((this.#currentByte() >> (this.#position++ & 7)) & 1) === 1;
  }

  /** Up to 52 of them. */
  bits(count: number): number {
    let value = 0;
    let weight = 1;
    while (count > 0) {
      const offset = this.#position & 7;
      const taken = Math.min(count, 8 - offset);
      value += ((this.#currentByte() >> offset) & ((1 << taken) - 1)) * weight;
      weight *= 1 << taken;
      this.#position += taken;
      count -= taken;
    }
    return value;
  }

  /** Up to 64 of them. */
  wideBits(count: number): bigint {
    const low = BigInt(this.bits(Math.min(count, 32)));
    return low | (BigInt(this.bits(Math.max(count - 32, 0))) << 32n);
  }

  bytes(count: number): Uint8Array {
    if (count * 8 > this.bitsLeft) throw new ProtocolError("packed bits that end too early");
    return new Uint8Array(count).map(() => this.bits(8));
  }

  /** An Exp-Golomb code. Only a difference of 64-bit words has a right to be too large for this. */
  number(order: number): number {
    const length = this.#countZeros(EXACT_BITS - order);
    const high = (length < 31 ? 1 << length : 2 ** length) + this.bits(length) - 1;
    return high * (1 << order) + this.bits(order);
  }

  wideNumber(order: number): bigint {
    const length = this.#countZeros(64 - order);
    const high = (1n << BigInt(length)) + this.wideBits(length) - 1n;
    const value = (high << BigInt(order)) | this.wideBits(order);
    if (value >> 64n !== 0n) throw new ProtocolError("a number that is too large");
    return value;
  }

  /** The entry after `previous` in a rising list of indices below `end`, or -1 at its end. The first follows -1. */
  nextIndex(previous: number, end: number): number {
    if (!this.flag()) return -1;
    const index = previous + 1 + this.number(0);
    if (index >= end) throw new ProtocolError(`index ${index} in a list of ${end}`);
    return index;
  }

  #currentByte(): number {
    const byte = this.#bytes[(this.#position / 8) | 0];
    if (byte === undefined) throw new ProtocolError("packed bits that end too early");
    return byte;
  }

  #countZeros(most: number): number {
    let zeros = 0;
    while (!this.flag()) {
      if (++zeros > most) throw new ProtocolError("a number that is too large");
    }
    return zeros;
  }
}

export class BitWriter {
  readonly #bytes: number[] = [];
  /** The bits that do not fill a byte yet. */
  #rest = 0;
  #restCount = 0;

  byte(value: number, count = 8): void {
    this.#rest |= value << this.#restCount;
    this.#restCount += count;
    if (this.#restCount < 8) return;
    this.#bytes.push(this.#rest & 0xff);
    this.#rest >>= 8;
    this.#restCount -= 8;
  }

  flag(value: boolean): void {
    this.byte(Number(value), 1);
  }

  /** Writes the lowest `count` bits of `value`. */
  bits(value: bigint, count: number): void {
    for (let done = 0; done < count; done += 8) {
      const taken = Math.min(count - done, 8);
      this.byte(Number(BigInt.asUintN(taken, value >> BigInt(done))), taken);
    }
  }

  number(value: bigint, order: number): void {
    const high = (value >> BigInt(order)) + 1n;
    const length = high.toString(2).length - 1;
    this.bits(0n, length);
    this.flag(true);
    this.bits(high, length);
    this.bits(value, order);
  }

  finish(): Uint8Array {
    return Uint8Array.from(this.#restCount > 0 ? [...this.#bytes, this.#rest] : this.#bytes);
  }
}
