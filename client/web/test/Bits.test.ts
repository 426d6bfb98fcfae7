import assert from "node:assert/strict";
import { test } from "node:test";
import { Acks } from "../src/Protocol/Acks.js";
import { BitReader, BitWriter } from "../src/Protocol/Bits.js";
import { integerCodec } from "../src/Protocol/Fields.js";
import { seededRandom } from "./FakeHost.js";
import { bitsOf } from "./FakeServer.js";

test("a difference is read as in the document's example, and within its type's range", () => {
  assert.equal(integerCodec(0, 255).read(new BitReader(bitsOf("1 011000")), 10), 13);
  assert.throws(() => integerCodec(0, 255).read(new BitReader(bitsOf("1 011000")), 253), /256 for a field of 0 to 255/);
});

test("numbers of every width come back", () => {
  for (const order of [0, 2, 6]) {
    const values = Array.from({ length: 64 }, (_, width) => [1n << BigInt(width), (2n << BigInt(width)) - 1n]).flat();
    const writer = new BitWriter();
    for (const value of values) writer.number(value, order);
    const [wide, narrow] = [new BitReader(writer.finish()), new BitReader(writer.finish())];
    for (const value of values) {
      assert.equal(wide.wideNumber(order), value);
      if (value < 2n ** 51n) assert.equal(narrow.number(order), Number(value));
    }
  }
});

test("bits that end early, or never end, are refused", () => {
  assert.throws(() => new BitReader(bitsOf("00000001")).number(0), /end too early/);
  assert.throws(() => new BitReader(new Uint8Array(99)).number(0), /too large/);
  assert.throws(() => new BitReader(new Uint8Array(99)).wideNumber(6), /too large/);
});

test("acknowledgements agree with a plain set", () => {
  const random = seededRandom(7);
  const acks = new Acks();
  const added = new Set<number>();
  for (let step = 0; step < 2000; step++) {
    const sequence = Math.max(1, acks.latest + Math.floor(random() * 70) - 32);
    acks.add(sequence);
    added.add(sequence);
    for (let other = Math.max(1, acks.latest - 40); other < acks.latest + 3; other++) {
      assert.equal(acks.has(other), added.has(other) && other >= acks.latest - 32);
    }
  }
});
