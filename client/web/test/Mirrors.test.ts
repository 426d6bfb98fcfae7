import assert from "node:assert/strict";
import { test } from "node:test";
import { BitWriter } from "../src/Protocol/Bits.js";
import { bitsOf, FakeServer } from "./FakeServer.js";

/** The spawn of a courier whose Friends are these actors. */
function withFriends(server: FakeServer, ids: readonly bigint[]): Uint8Array {
  const courier = server.client.world.welcome?.manifest.classes.find(({ name }) => name === "ACourier");
  const writer = new BitWriter();
  writer.flag(true);
  writer.number(BigInt(courier?.listed.find(({ name }) => name === "Friends")?.firstField ?? 0), 0);
  writer.flag(false);
  writer.number(BigInt(ids.length), 2);
  for (const id of ids) writer.number(2n * id, 6);
  writer.flag(false);
  return writer.finish();
}

test("references follow their targets, whenever a listener looks, and kept properties stay as they were", () => {
  const server = new FakeServer().welcome();
  const courier = server.spawn("ACourier", 0, withFriends(server, [2n, 3n]));
  const atFirst = courier.properties;
  const seen: unknown[] = [];
  const { events } = server.client.world;
  events.on("change", (_, names) => seen.push(names.join()));
  events.on("spawn", () => seen.push(courier.properties.Friends));
  events.on("remove", () => seen.push(courier.properties.Friends));

  server.spawn("ACargo", 1);
  server.spawn("ACargo", 2);
  server.send({ removals: [1, 2] });
  assert.deepEqual(seen, [["2", null], "Friends", ["2", "3"], "Friends", [null, "3"], [null, null], "Friends"]);
  assert.deepEqual(atFirst.Friends, [null, null]);
});

test("1,000 mirrors walk for ten seconds, and are drawn twice a tick", (context) => {
  const server = new FakeServer().welcome();
  const mirrors = Array.from({ length: 1000 }, (_, slot) => server.spawn("ACargo", slot));
  let changes = 0;
  server.client.world.events.on("change", () => changes++);

  // Each half of the slots is one packet, and the second begins by skipping 500.
  const walks = "1 1011000 1100000".repeat(500);
  const packets = ["", "0 10 00000000 1 00101111"].map((skip) => bitsOf(`1  0 00 110  ${skip} ${walks}  0 00 100  0`));
  const spent = { applying: 0, drawing: 0 };
  const measure = (job: keyof typeof spent, work: () => unknown) => {
    const start = performance.now();
    work();
    spent[job] += performance.now() - start;
  };
  for (let tick = 0; tick < 300; tick++) {
    server.tick++;
    measure("applying", () => packets.map((deltas) => server.send({ deltas })));
    for (let frame = 0; frame < 2; frame++) {
      server.host.run(1 / 60);
      measure("drawing", () => mirrors.map((mirror) => mirror.displayLocation.X + mirror.displayRotation.Yaw));
    }
  }
  context.diagnostic(`${(spent.applying / 300).toFixed(2)} ms a tick, ${(spent.drawing / 600).toFixed(2)} ms a frame`);

  assert.equal(server.client.reason, "");
  assert.equal(changes, 300_000);
  for (const { location, displayLocation } of mirrors) {
    assert.deepEqual(location, { X: 900, Y: -300, Z: 0 });
    assert.ok(Math.abs(displayLocation.X - 894) < 1, String(displayLocation.X));
  }
});
