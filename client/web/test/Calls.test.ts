import assert from "node:assert/strict";
import { test } from "node:test";
import { Call, Farewell, MAX_MESSAGE_BYTES } from "../src/Protocol/Wire.js";
import { seededRandom } from "./FakeHost.js";
import { bitsOf, FakeServer, readPacket, readStream } from "./FakeServer.js";

/** A courier with the component 1, "S", of class USatchel. */
function spawnWithSatchel(server: FakeServer) {
  const classes = server.client.world.welcome?.manifest.classes ?? [];
  const code = 2 * (classes.findIndex(({ name }) => name === "USatchel") + 1);
  const bits = (value: number, count: number) => Array.from({ length: count }, (_, bit) => (value >> bit) & 1).join("");
  const classField = code < 64 ? `1 ${bits(code, 6)}` : `010 ${bits(code, 6)}`;
  const entry = `1 010000   1 10 ${bits("S".charCodeAt(0), 8)}   ${classField}`;
  const mirror = server.spawn("ACourier", 0, bitsOf(`1 0001110 0   1 10 ${entry}   0 0`));
  return mirror.components.get("S") ?? assert.fail("no satchel");
}

test("arguments that do not fit are refused with the way to the fault, and nothing is sent", () => {
  const server = new FakeServer({ maxStringBytes: 100, maxContainerElements: 3 }).welcome();
  const [cargo, courier] = [server.spawn("ACargo"), server.spawn("ACourier", 1)];
  for (const [goods, message] of [
    [7, "Goods: expected an object, found 7"],
    [{ Int8: 128 }, "Goods.Int8: expected an integer of -128 to 127, found 128"],
    [{ UInt64: 2 ** 60 }, "Goods.UInt64: expected an integer"],
    [{ Int32: 1.5 }, "Goods.Int32: expected an integer"],
    [{ bFlag: 1 }, "Goods.bFlag: expected true or false, found 1"],
    [{ Mood: "Sad" }, 'Goods.Mood: expected an enumerator of EMood, found "Sad"'],
    [{ Vector: { x: 1 } }, 'Goods.Vector: there is no member "x"'],
    [{ Class: "ANothing" }, "Goods.Class: expected the name of a class"],
    [{ Grid: [["a"], [null]] }, "Goods.Grid[1][0]: expected a string, found null"],
    [{ Bags: new Map([["Belt", []]]) }, "Goods.Bags: expected an object"],
    [{ String: "é".repeat(51) }, "Goods.String: 102 bytes are over maxStringBytes (100)"],
    [{ Bools: [true, true, true, true] }, "Goods.Bools: 4 elements are over maxContainerElements (3)"],
  ] as const) {
    assert.throws(
      () => cargo.call("ServerLoad", goods),
      (error: Error) => error.message.startsWith(`ServerLoad: ${message}`),
    );
  }
  assert.throws(() => courier.call("ServerSend", { To: 7 }, ""), /Sent.To: expected an actor's id/);
  assert.throws(() => courier.call("ServerSend", { In: { actor: "1", component: "X" } }, ""), /has no component "X"/);
  assert.throws(() => courier.call("ServerSend", {}), /ServerSend takes \(Sent, Note\), but was given 1/);
  assert.throws(() => cargo.call("ClientLoad"), /ACargo has no Server RPC "ClientLoad"/);
  assert.deepEqual(readStream(server.take()), []);
});

test("reliable calls arrive once and in order, although half of the packets are lost", () => {
  const server = new FakeServer().welcome();
  const courier = server.spawn("ACourier");
  const sizes = [0, 100_000, 1, 859, 860, 5000, 2];
  for (const size of sizes) assert.ok(courier.call("ServerSend", {}, "x".repeat(size)));

  const random = seededRandom(3);
  const arrived: Uint8Array[] = [];
  for (let round = 0; round < 300; round++) {
    for (const message of server.take().filter(() => random() < 0.5)) {
      arrived.push(message);
      server.send({ ack: [readPacket(message).sequence(), 0] });
    }
    server.host.run(0.1);
  }
  const lengths = readStream(arrived).map((message) => (message.body(new Call()) as Call).argumentsLength());
  assert.equal(lengths.length, sizes.length);
  assert.ok(
    lengths.every((length, index) => Math.abs(length - (sizes[index] ?? 0) - 10) < 10),
    lengths.join(),
  );
  assert.ok(arrived.every(({ length }) => length <= MAX_MESSAGE_BYTES));
  assert.ok(server.take().every((message) => readPacket(message).chunksLength() === 0));
});

test("unreliable calls share packets, and are dropped once a clogged socket has kept 64 KiB waiting", () => {
  const server = new FakeServer().welcome();
  const satchel = spawnWithSatchel(server);
  server.take();
  server.host.socket.bufferedAmount = 1 << 20;
  const accepted = Array.from({ length: 2000 }, () => satchel.call("ServerShake", 3)).filter(Boolean).length;
  assert.deepEqual(server.take(), []);
  assert.ok(accepted > 1000 && accepted < 2000);
  assert.equal(server.client.stats.callsDropped, 2000 - accepted);

  server.host.socket.bufferedAmount = 0;
  server.host.run(1 / 60);
  const messages = server.take();
  const packets = messages.map(readPacket);
  assert.equal(
    packets.reduce((sum, packet) => sum + packet.callsLength(), 0),
    accepted,
  );
  assert.ok(messages.length < accepted / 10 && messages.every(({ length }) => length <= MAX_MESSAGE_BYTES));
  assert.deepEqual(
    [packets[0]?.calls(0)?.component(), packets[0]?.calls(0)?.argumentsArray()],
    [1, bitsOf("1 011000")],
  );
});

test("a call that is too large throws, and too many that wait fail the client", () => {
  const server = new FakeServer({ maxSendQueueBytes: 2500 }).welcome();
  const courier = server.spawn("ACourier");
  const send = (size: number) => courier.call("ServerSend", {}, "x".repeat(size));
  assert.throws(() => send(300_000), /ServerSend: the call has \d+ bytes, and the server takes 262144/);
  assert.deepEqual([send(1000), send(1000), send(1000)], [true, true, false]);
  assert.match(server.client.reason, /over maxSendQueueBytes \(2500\)/);
});

test("leaving sends the calls that wait, and then the goodbye", () => {
  const server = new FakeServer().welcome();
  server.spawn("ACargo").call("ServerLoad", {});
  server.client.leave();
  const messages = server.take();
  assert.equal(readStream(messages).length, 1);
  assert.equal(messages.map(readPacket).at(-1)?.goodbye()?.farewell(), Farewell.Left);
  assert.ok(server.host.socket.isClosed && !server.host.isPolling);
});
