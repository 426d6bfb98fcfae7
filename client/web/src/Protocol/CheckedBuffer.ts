import { ByteBuffer, type Encoding } from "flatbuffers";
import { ProtocolError } from "./ProtocolError.js";

/**
 * FlatBuffers has no verifier for TypeScript: its buffer reads zeros past the end, and trusts any vector's length.
 * Every read of the generated accessors comes down to one of the methods that this overrides.
 */
export class CheckedBuffer extends ByteBuffer {
  override readUint8(offset: number): number {
    return super.readUint8(this.#check(offset, 1));
  }

  override readUint16(offset: number): number {
    return super.readUint16(this.#check(offset, 2));
  }

  override readInt32(offset: number): number {
    return super.readInt32(this.#check(offset, 4));
  }

  /** Counts a byte for each element. Wider ones are checked as they are read. */
  override __vector_len(offset: number): number {
    const length = super.__vector_len(offset);
    this.#check(this.__vector(offset), length);
    return length;
  }

  override __string(offset: number, encoding?: Encoding): string | Uint8Array {
    this.__vector_len(offset);
    return super.__string(offset, encoding);
  }

  #check(offset: number, size: number): number {
    if (offset < 0 || size < 0 || offset + size > this.capacity()) {
      throw new ProtocolError("a FlatBuffer that points outside itself");
    }
    return offset;
  }
}

/** The tables or structs of a vector, from its two accessors. */
export function listOf<T>(length: number, get: (index: number) => T | null): T[] {
  const list: T[] = [];
  while (list.length < length) list.push(get(list.length) as T);
  return list;
}

export const NO_BYTES = new Uint8Array();
