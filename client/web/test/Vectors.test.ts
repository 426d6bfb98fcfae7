// Checks this client against what the C++ server sent, and what the C++ client made of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Mirror } from "../src/Mirror.js";
import { World } from "../src/Mirrors/World.js";
import { NO_BYTES } from "../src/Protocol/CheckedBuffer.js";
import { Session } from "../src/Protocol/Session.js";
import { Call, Direction } from "../src/Protocol/Wire.js";
import { resolveTuning } from "../src/Settings.js";
import { dump, loadFrames, Playback, VECTORS } from "./Playback.js";

type Json = Record<string, unknown>;

interface Line {
  frame: number;
  mirror?: Json & { id: string };
  remove?: { id: string };
  call?: Json;
  join?: Json;
  end?: { checks: number };
}

/** An integer that a double cannot hold becomes a string, with an n after its digits. */
function parse(text: string): unknown {
  return JSON.parse(
    text.replace(/"(?:[^"\\]|\\.)*"|[-\d][-+.\de]*/g, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}n"` : token)),
  );
}

/** A value as `parse` would give it. */
function plain(value: unknown): unknown {
  if (typeof value === "bigint") return parse(value.toString());
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(plain);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plain(member)]));
}

/** The value of each name that a change event may give. */
function byName({ location, rotation, scale, owner, properties, components }: Mirror): Map<string, string> {
  const own = { ActorLocation: location, ActorRotation: rotation, ActorScale: scale, Owner: owner, ...properties };
  const inner = [...components].flatMap(([name, part]) =>
    Object.entries(part.properties).map(([property, value]) => [`${name}.${property}`, value] as const),
  );
  const all = [...Object.entries(own), ["ActorComponents", [...components.keys()]] as const, ...inner];
  return new Map(all.map(([name, value]) => [name, JSON.stringify(plain(value))]));
}

const lines = readFileSync(`${VECTORS}/Session.jsonl`, "utf8").trim().split("\n").map(parse) as Line[];

test("after every frame, the mirrors and the events are the C++ client's", () => {
  const playback = new Playback();
  const { world } = playback.connection;
  const heard: unknown[] = [];
  world.events.on("join", () => heard.push({ level: world.welcome?.level }));
  world.events.on("remove", ({ id }, reason) => heard.push({ id, reason }));
  world.events.on("call", ({ id }, call) => {
    const name = call.component ? `${call.component.name}.${call.name}` : call.name;
    heard.push(plain({ id, function: name, arguments: call.arguments }));
  });

  const expected = new Map<string, Json>();
  loadFrames().forEach((recorded, frame) => {
    playback.play(recorded);
    const events = lines.filter((line) => line.frame === frame);
    for (const { mirror, remove } of events) {
      if (mirror) expected.set(mirror.id, mirror);
      if (remove) expected.delete(remove.id);
    }
    assert.notEqual(playback.connection.state, "failed", playback.connection.reason);
    const actual = new Map([...world.mirrors].map(([id, mirror]) => [id, plain(dump(mirror))]));
    assert.deepEqual({ frame, mirrors: actual }, { frame, mirrors: expected });

    // The order in which an epoch's mirrors go is not promised.
    const order = (list: unknown[]) => (events.some(({ join }) => join) ? new Set(list) : list);
    const wanted = events.flatMap(({ join, remove, call }) => join ?? remove ?? call ?? []);
    assert.deepEqual({ frame, events: order(heard.splice(0)) }, { frame, events: order(wanted) });
  });

  assert.equal(world.counters.mirrorChecks, lines.at(-1)?.end?.checks);
  assert.equal(world.counters.mirrorMismatches, 0);
  assert.equal(world.counters.reconnections, 1);
  assert.ok(world.counters.packetsStale > 0);
});

test("every difference from one frame to the next was announced", () => {
  const playback = new Playback();
  const { events, mirrors } = playback.connection.world;
  const known = new Map<Mirror, Map<string, string>>();
  events.on("spawn", (mirror) => known.set(mirror, byName(mirror)));
  events.on("remove", (mirror) => known.delete(mirror));
  events.on("change", (mirror, names) => {
    const isNamed = (name: string) => names.includes(name) || (name.includes(".") && names.includes("ActorComponents"));
    const old = known.get(mirror);
    known.set(
      mirror,
      new Map([...byName(mirror)].map(([name, value]) => [name, isNamed(name) ? value : (old?.get(name) ?? "")])),
    );
  });
  for (const frame of loadFrames()) {
    playback.play(frame);
    assert.deepEqual([...known.values()], [...mirrors.values()].map(byName));
  }
  assert.ok(known.size > 0);
});

test("arguments are written as the C++ server writes them", (context) => {
  const reads = context.mock.method(Call.prototype, "argumentsArray").mock;
  const received = () => reads.calls.at(-1)?.result ?? NO_BYTES;
  const same: string[] = [];
  const other: string[] = [];
  const tuning = resolveTuning({});
  const world = new World(tuning, {
    frameTime: () => 0,
    roundTrip: () => 0,
    noteJoined: () => undefined,
    send: ({ bytes }, { name }) => (Buffer.compare(bytes, received()) === 0 ? same : other).push(name) > 0,
  });
  // Each call goes straight back, as though it were a Server RPC.
  world.events.on("call", (mirror, { name, component, arguments: values }) => {
    const target = component ?? mirror;
    const type = world.welcome?.manifest.classes.find((candidate) => candidate.name === target.className);
    const rpc = type?.rpcs.find((candidate) => candidate.name === name) ?? assert.fail(name);
    const { direction } = rpc;
    Object.assign(rpc, { direction: Direction.Server });
    target.call(name, ...Object.values(values));
    Object.assign(rpc, { direction });
  });

  let session: Session | undefined;
  for (const message of loadFrames().flatMap(({ received }) => received)) {
    if (message) session?.receive(message, 0);
    else session = new Session(NO_BYTES, world, tuning, world.counters);
  }
  assert.deepEqual(
    new Set(same),
    new Set(["ClientLoad", "ClientDeliver", "ClientKnock", "MulticastRattle", "MulticastTell"]),
  );
  assert.deepEqual(other, ["ClientLoad"], "only the call whose text has a namespace and a key may differ");
});

test("the recording that was kept of protocol 2 plays, and that of protocol 1 is refused", () => {
  const play = (name: string) => {
    const playback = new Playback();
    for (const frame of loadFrames(`../../tests/Protocol/Peers/${name}.rec`)) playback.play(frame);
    return playback.connection;
  };
  const { tick, mirrors } = play("Protocol2").world;
  const actors = [...mirrors.values()].sort((one, other) => Number(BigInt(one.id) - BigInt(other.id))).map(dump);
  assert.deepEqual({ tick, actors }, parse(readFileSync("../../tests/Protocol/Peers/Protocol2.json", "utf8")));
  assert.equal(play("Format1").reason, "the server sent a manifest of protocol 1, and this client speaks 2");
});
