import assert from "node:assert/strict";
import { test } from "node:test";
import { Builder } from "flatbuffers";
import { Member } from "../generated/troupe/wire/member.js";
import { sumProperty } from "../src/Protocol/Checksum.js";
import { readManifest } from "../src/Protocol/ManifestReader.js";
import { ProtocolError } from "../src/Protocol/ProtocolError.js";
import * as Wire from "../src/Protocol/Wire.js";
import { resolveTuning } from "../src/Settings.js";
import { writeDeclarations } from "../src/Types/Declarations.js";
import { seededRandom } from "./FakeHost.js";
import { bitsOf, FakeServer, MANIFEST, type PacketParts } from "./FakeServer.js";
import { dump, loadFrames, Playback } from "./Playback.js";

function flipBit(bytes: Uint8Array, random: () => number): Uint8Array {
  const bit = Math.floor(random() * bytes.length * 8);
  return bytes.map((byte, index) => (index === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte));
}

test("each breach of the protocol fails the client with its cause", () => {
  const BASELINE = "1  0 00 110";
  const spawn = { id: 9, classIndex: 0, slot: 1, state: bitsOf("0") };
  const cases: [PacketParts | Uint8Array | null, string][] = [
    [null, "text in place of a packet"],
    [new Uint8Array(1151), "a message of 1151 bytes"],
    [new Uint8Array(), "a FlatBuffer that points outside itself"],
    [new Uint8Array(40).fill(0x7f), "a FlatBuffer that points outside itself"],
    [{ sequence: 0 }, "a packet without a sequence"],
    [{ deltas: bitsOf("1 1") }, "a delta without a baseline"],
    [{ deltas: bitsOf(`${BASELINE}  0 10 1  1`) }, "a delta for the empty slot 1"],
    [{ deltas: bitsOf(`${BASELINE}  0 01 000000`) }, "a pose without fields"],
    [{ deltas: bitsOf(`${BASELINE}  1`) }, "packed bits that end too early"],
    [{ deltas: bitsOf(`${BASELINE}  0 11 0  0 00 100  ${BASELINE} 1`) }, "two updates of slot 0 in one tick"],
    [{ deltas: bitsOf(`${BASELINE}  0 11 1 0000000000 1 0000000000`) }, "index 1023 in a list of"],
    [{ spawn: { ...spawn, id: 0 } }, "the actor id 0"],
    [{ spawn: { ...spawn, classIndex: 999 } }, "a spawn of class 999"],
    [{ chunk: { index: 9999, bytes: Uint8Array.of(1) } }, "chunk 9999 while chunk"],
    [{ chunk: { index: 0, bytes: new Uint8Array(861) } }, "a chunk of 861 bytes"],
  ];
  for (const [input, cause] of cases) {
    const server = new FakeServer().welcome();
    server.spawn("ACargo");
    server.tick++;
    if (input === null || input instanceof Uint8Array) server.host.socket.peer?.message(input);
    else server.send(input);
    assert.equal(server.client.state, "failed", cause);
    assert.ok(server.client.reason.startsWith(`the server sent ${cause}`), server.client.reason);
    assert.ok(server.host.socket.isClosed);
  }
});

test("each limit fails the client with the setting to raise", () => {
  const limits = {
    maxUpdateBytes: 500,
    maxMirrorBytes: 20_000,
    maxStringBytes: 999,
    maxContainerElements: 7,
    maxNesting: 2,
  };
  for (const [setting, value] of Object.entries(limits)) {
    const playback = new Playback({ [setting]: value });
    for (const frame of loadFrames()) playback.play(frame);
    assert.ok(playback.connection.reason.endsWith(`which is over ${setting} (${value})`), playback.connection.reason);
  }
});

test("mirrors that come and go leave no memory counted", () => {
  const server = new FakeServer({ maxMirrorBytes: 20_000 }).welcome();
  for (let round = 0; round < 300; round++) {
    assert.equal(server.spawn("ACargo").displayLocation.X, 0);
    server.tick++;
    server.send({ deltas: bitsOf("1  0 00 110  1 1011000 1011000  0 00 100  0") });
    server.send({ removals: [0] });
  }
  assert.deepEqual([server.client.state, server.client.stats.updates], ["joined", 300]);
});

test("a checksum that differs is counted, and names its property", () => {
  const server = new FakeServer().welcome();
  const names: string[] = [];
  server.client.world.events.on("mismatch", (_, name) => names.push(name));
  server.spawn("ACargo");
  server.send({ sums: [sumProperty(server.tick, [0n, 0n, 0n]), sumProperty(server.tick, [0n, 1n, 0n]), 0] });
  assert.deepEqual(names, ["ActorRotation"]);
  assert.deepEqual([server.client.stats.mirrorChecks, server.client.stats.mirrorMismatches], [1, 1]);
});

test("a small manifest cannot stand for a huge one", () => {
  const builder = new Builder();
  const name = builder.createString("x".repeat(250));
  const type = (kind: Wire.Kind, members: number) => Wire.Type.createType(builder, kind, 0, 0, false, 0, members, 0);
  const member = Member.createMember(builder, name, 0, Wire.Condition.Always, false, false);
  const struct = type(Wire.Kind.Struct, Wire.Type.createMembersVector(builder, Array<number>(4000).fill(member)));
  const types = Wire.Manifest.createTypesVector(builder, [
    type(Wire.Kind.Bool, 0),
    ...Array<number>(60_000).fill(struct),
  ]);
  builder.finish(
    Wire.Manifest.createManifest(builder, name, 30, 32, 1, types, Wire.Manifest.createClassesVector(builder, []), 2),
  );
  assert.throws(() => readManifest(builder.asUint8Array(), resolveTuning({})), /a manifest that unpacks to more than/);
});

test("a damaged manifest is read or refused", () => {
  const random = seededRandom(1);
  let refused = 0;
  for (let round = 0; round < 500; round++) {
    try {
      writeDeclarations(readManifest(flipBit(flipBit(MANIFEST, random), random), resolveTuning({})));
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      refused++;
    }
  }
  assert.ok(refused > 50 && refused < 450, `${refused} were refused`);
});

test("whatever is damaged in a session, the client goes on or fails, and its mirrors can be read", () => {
  const frames = loadFrames();
  const outcomes = new Set<string>();
  for (let seed = 1; seed <= Number(process.env.TROUPE_FUZZ_SEEDS ?? 100); seed++) {
    const random = seededRandom(seed * 2_654_435_761);
    const playback = new Playback();
    const { connection } = playback;
    const from = random() * frames.length;
    for (const [index, frame] of frames.entries()) {
      const damage = (message: Uint8Array | null) => message && (random() < 0.3 ? flipBit(message, random) : message);
      playback.play(index < from ? frame : { ...frame, received: frame.received.map(damage) });
      if (connection.state === "failed") break;
    }
    for (const mirror of connection.world.mirrors.values())
      assert.ok(dump(mirror).id && !isNaN(mirror.displayLocation.X));
    outcomes.add(connection.reason.replace(/\d+/g, ""));
  }
  assert.ok(outcomes.size > 4, [...outcomes].join("\n"));
});
