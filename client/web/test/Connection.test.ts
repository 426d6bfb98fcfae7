import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Farewell } from "../src/Protocol/Wire.js";
import { bitsOf, FakeServer, readPacket } from "./FakeServer.js";

function takeHello(server: FakeServer) {
  server.host.socket.peer?.open();
  return server.take().map(readPacket)[0]?.hello() ?? assert.fail("no hello");
}

test("bad settings are refused by name", () => {
  assert.throws(() => new FakeServer({ url: "http://server" }), /url must start with ws/);
  assert.throws(() => new FakeServer({ interpolationSeconds: 2 }), /interpolationSeconds must be from 0 to 1, not 2/);
  assert.throws(() => new FakeServer({ timeoutSeconds: NaN }), /timeoutSeconds/);
  assert.throws(() => new FakeServer({ resumeToken: "stale" }), /resumeToken/);
  assert.throws(() => new FakeServer({ ticket: "x".repeat(1200) }), /the name and ticket make a message of/);
});

test("the hello is repeated until the time-out, which fails a first join", async () => {
  const server = new FakeServer({ name: "Zoë" });
  const hello = takeHello(server);
  assert.deepEqual([hello.protocolVersion(), hello.name()], [2, "Zoë"]);
  server.host.run(4.9);
  assert.ok(server.take().length > 40);

  const joined = server.client.until(() => server.client.state === "joined");
  server.host.run(0.2);
  await assert.rejects(joined, { message: "could not join ws://server: no answer for 5 s" });
  assert.ok(server.host.socket.isClosed && !server.host.isPolling);
});

test("a server that talks and never welcomes is given up", () => {
  const server = new FakeServer();
  server.host.socket.peer?.open();
  for (let second = 0; second < 66; second++) {
    server.send();
    server.host.run(1);
  }
  assert.equal(server.client.reason, "the server sent no welcome in 65 s");
});

test("a referral is followed with its pass, and home is asked when that fails", () => {
  const server = new FakeServer({ ticket: "mine" }).welcome();
  server.dismiss(Farewell.Referred, "off you go", "ws://other", [1, 2]);
  const hello = takeHello(server);
  assert.deepEqual([hello.ticket(), [...(hello.passArray() ?? [])], hello.referred()], ["", [1, 2], true]);

  server.dismiss(Farewell.Unavailable, "later");
  server.host.run(0.2);
  assert.deepEqual([takeHello(server).passLength(), server.client.state], [2, "reconnecting"]);
  server.dismiss(Farewell.Refused, "the pass has been used");
  assert.equal(takeHello(server).ticket(), "mine");
  server.dismiss(Farewell.Refused, "the ticket has expired");
  server.host.run(0.2);
  assert.deepEqual(server.host.urls, ["ws://server", "ws://other", "ws://server", "ws://server", "ws://other"]);
});

test("a first join ends at once if it is turned away, and in time if it is passed around", () => {
  const refused = new FakeServer();
  takeHello(refused);
  refused.dismiss(Farewell.Unavailable, "later");
  assert.equal(refused.client.reason, "refused: later");

  const passed = new FakeServer();
  while (passed.client.state === "connecting") {
    takeHello(passed);
    passed.dismiss(Farewell.Referred, "not here", "ws://other");
    passed.host.run(0.2);
  }
  assert.equal(passed.client.reason, "no server took the player: not here");
});

test("any other goodbye is final", () => {
  for (const [farewell, state, reason] of [
    [Farewell.Refused, "failed", "refused: why"],
    [Farewell.Kicked, "failed", "kicked: why"],
    [Farewell.Stopping, "left", "why"],
  ] as const) {
    const server = new FakeServer().welcome();
    server.dismiss(farewell, "why");
    server.host.run(10);
    assert.deepEqual([server.client.state, server.client.reason, server.host.sockets.length], [state, reason, 1]);
  }
});

test("a silent link is resumed with a fresh ticket, and the mirrors last until the new welcome", async () => {
  let tickets = 0;
  const server = new FakeServer({ ticket: () => Promise.resolve(`ticket ${++tickets}`) });
  const { client, host } = server;
  const states: string[] = [];
  client.world.events.on("state", (state) => states.push(state));
  await setImmediate();
  const cargo = server.welcome().spawn("ACargo");
  const first = host.socket;

  host.run(5.1);
  assert.ok(!first.sent.map(readPacket).some((packet) => packet.goodbye()), "a goodbye would log the player out");
  await setImmediate();
  const hello = takeHello(server);
  assert.deepEqual(
    [hello.ticket(), hello.epoch(), hello.resumeTokenArray()],
    ["ticket 2", 0xabcn, Uint8Array.of(1, 0xfe)],
  );
  assert.equal(client.world.mirrors.size, 1);
  assert.equal(cargo.call("ServerLoad", {}), false);

  server.welcome();
  assert.deepEqual(states, ["joined", "reconnecting", "joined"]);
  assert.equal(client.world.mirrors.size, 0);
  assert.equal(cargo.call("ServerLoad", {}), false);
  assert.deepEqual([client.stats.reconnections, client.stats.callsDropped], [1, 2]);
});

test("a ticket that cannot be had fails the join with the cause", async () => {
  const { client } = new FakeServer({ ticket: () => Promise.reject(new Error("not logged in")) });
  await assert.rejects(
    client.until(() => false),
    { message: "could not join ws://server: not logged in" },
  );
});

test("another client resumes with the token", () => {
  const { resumeToken } = new FakeServer().welcome().client;
  const hello = takeHello(new FakeServer({ resumeToken }));
  assert.deepEqual([hello.epoch(), hello.resumeTokenArray()], [0xabcn, Uint8Array.of(1, 0xfe)]);
});

test("attempts to get back grow rarer, and end after reconnectSeconds", () => {
  const { client, host } = new FakeServer({ reconnectSeconds: 10 }).welcome();
  while (client.state !== "failed" && host.time < 20) {
    host.socket.peer?.close("nobody there");
    host.run(0.05);
  }
  assert.equal(client.reason, "lost ws://server: nobody there");
  assert.ok(host.time >= 10 && host.time < 12.1, `it gave up after ${host.time} s`);
  assert.ok(host.sockets.length > 6 && host.sockets.length < 16, `it made ${host.sockets.length} attempts`);
});

test("a hidden tab, whose timers stand still, goes on acknowledging and reconnects", () => {
  const server = new FakeServer().welcome();
  for (let quarter = 0; quarter < 240; quarter++) {
    server.host.skip(0.25);
    server.tick += 8;
    for (const parts of [{}, { removals: [1] }, { removals: [2] }]) {
      const sequence = server.send(parts);
      assert.equal(server.take().map(readPacket).at(-1)?.ack()?.latest(), sequence);
    }
  }
  server.host.socket.peer?.close("gone");
  assert.equal(server.host.sockets.length, 2);
});

test("a stall of the client's own is not taken for the server's silence", () => {
  const { client, host } = new FakeServer().welcome();
  host.skip(60);
  host.run(1 / 60);
  assert.equal(client.state, "joined");
});

test("state that a later tick has overtaken is neither applied nor acknowledged", () => {
  const server = new FakeServer().welcome();
  server.spawn("ACargo");
  const late = server.send({ sequence: 101 }) - 1;
  server.tick--;
  server.send({ sequence: late, removals: [0], deltas: bitsOf("0") });
  server.host.run(0.25);
  const answer = server.take().map(readPacket).at(-1);
  assert.deepEqual([answer?.ack()?.latest(), answer?.ack()?.earlier(), answer?.overtaken()], [101, 0, 1]);
  assert.equal(server.client.world.mirrors.size, 1);
});

test("the round trip and the bandwidth are measured", () => {
  const server = new FakeServer().welcome();
  const cargo = server.spawn("ACargo");
  for (let round = 0; round < 20; round++) {
    server.take();
    cargo.call("ServerLoad", {});
    const sequence = server.take().map(readPacket)[0]?.sequence() ?? 0;
    server.host.run(0.15);
    server.send({ ack: [sequence, 0] });
  }
  const { bytesReceived } = server.client.stats;
  server.send({ ack: [1, 0] });
  const { roundTripSeconds, bytesReceivedPerSecond } = server.client.stats;
  assert.ok(Math.abs(roundTripSeconds - 0.15) < 1e-6, `${roundTripSeconds}`);
  const packets = bytesReceivedPerSecond / (server.client.stats.bytesReceived - bytesReceived);
  assert.ok(packets > 5.5 && packets < 7.5, `${packets} packets a second`);
});

test("a listener's exception is reported, and stops nothing", (context) => {
  const server = new FakeServer().welcome();
  const report = context.mock.method(globalThis, "queueMicrotask", () => undefined);
  const heard: string[] = [];
  server.client.world.events.on("spawn", () => assert.fail("a fault of the game's"));
  const stop = server.client.world.events.on("spawn", ({ id }) => heard.push(id));
  server.spawn("ACargo");
  stop();
  server.spawn("ACargo", 1);
  assert.deepEqual(heard, ["1"]);
  assert.throws(report.mock.calls[0]?.arguments[0] ?? assert.fail("nothing was reported"), /a fault of the game's/);
});
