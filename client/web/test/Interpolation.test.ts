import assert from "node:assert/strict";
import { test } from "node:test";
import { PoseTrack } from "../src/Mirrors/PoseTrack.js";
import { ServerClock } from "../src/Mirrors/ServerClock.js";
import { seededRandom } from "./FakeHost.js";
import { bitsOf, FakeServer } from "./FakeServer.js";

const pose = (x: number, yaw = 0) => [x, 0, 0, 0, yaw, 0];

function assertNear(actual: number, expected: number, tolerance = 1e-6): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

test("a walking mirror glides, a tenth of a second behind the newest state", () => {
  const server = new FakeServer().welcome();
  const { world } = server.client;
  server.host.run(1 / 30);
  const walker = server.spawn("ACargo");
  const start = 100 + server.tick / 30;
  for (let frame = 1; frame <= 120; frame++) {
    server.host.run(1 / 60);
    if (frame % 2 === 0) {
      server.tick++;
      server.send({ deltas: bitsOf("1  0 00 110  1 1011000 1000000  0 00 100  0") });
    }
    assertNear(world.serverTime, start + frame / 60);
    assertNear(world.viewTime, world.serverTime - 0.1);
    assertNear(walker.displayLocation.X, Math.max(0, 90 * (world.viewTime - start)));
  }
  assert.equal(walker.location.X, 180);
});

test("the world's time stands while the server is paused, and goes on from there", () => {
  const server = new FakeServer().welcome();
  const times = Array.from({ length: 90 }, (_, step) => {
    server.host.run(1 / 30);
    server.tick++;
    server.send({ pausedTicks: Math.min(Math.max(step - 29, 0), 30) });
    return server.client.world.serverTime;
  });
  assertNear(times[29] ?? 0, 102);
  assertNear(times[59] ?? 0, 102);
  assertNear(times[89] ?? 0, 103);
});

test("a turn takes the short way, a teleport jumps, and nothing is extrapolated", () => {
  const track = new PoseTrack(10, pose(0, 170));
  track.record(11, pose(10, -160), false, 1, 8);
  track.record(12, pose(500), true, 1, 8);
  assert.deepEqual(track.sample(10.5), pose(5, -175));
  assert.deepEqual(track.sample(11.9), pose(10, -160));
  assert.deepEqual(track.sample(12), pose(500));
  assert.deepEqual(track.sample(99), pose(500));
});

test("a move after a rest begins one update ago, and one after lost updates where the view stands", () => {
  const track = new PoseTrack(10, pose(0));
  track.record(100, pose(10), false, 2, 8);
  assert.deepEqual([track.sample(98), track.sample(99), track.sample(102)], [pose(0), pose(5), pose(10)]);
  track.record(106, pose(50), false, 2, 8);
  assert.deepEqual([track.sample(102), track.sample(103)], [pose(10), pose(20)]);
});

test("under jitter the view keeps an even pace, and stays behind what has arrived", () => {
  const random = seededRandom(5);
  const clock = new ServerClock(0.1);
  let [tick, arrival, view] = [0, 0, 0];
  for (let frame = 0; frame < 1200; frame++) {
    const now = frame / 60;
    for (; arrival <= now; arrival = Math.max(arrival, ++tick / 30 + random() * 0.15)) clock.hear(tick / 30, now);
    const next = clock.viewTime(now);
    if (frame > 180) {
      assertNear(next - view, 1 / 60, 0.2 / 60);
      assert.ok(next <= (tick - 1) / 30);
    }
    view = next;
  }
});

test("the clock adds half the round trip, waits for a server that falls behind, and jumps after one that is ahead", () => {
  const clock = new ServerClock(0.1);
  clock.hear(50, 0);
  assertNear(clock.serverTime(0, 0.2), 50.1);

  let time = 0;
  for (let tick = 1; tick <= 300; tick++) {
    clock.hear(50 + Math.max(tick - 60, 0) / 30, tick / 30);
    const next = clock.serverTime(tick / 30, 0);
    assert.ok(next >= time && (tick > 60 || next <= 50.5));
    time = next;
  }
  assertNear(time, 58, 0.01);
  clock.hear(70, 10.1);
  assertNear(clock.serverTime(10.1, 0), 70);
});
