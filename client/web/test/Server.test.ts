// The library in Node, against a real server that runs Arena.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { test, type TestContext } from "node:test";
import { Client, type ClientSettings } from "troupe-client";
import { makeFolder, PATIENCE_MS, type Server, startBots, startServer } from "../e2e/Programs.js";

const BOUNDED = { timeout: 2 * PATIENCE_MS };

function urlOf(server: Server): string {
  return `${server.playUrl.replace("http", "ws")}ws`;
}

function join(context: TestContext, settings: ClientSettings): Client {
  const client = new Client({ timeoutSeconds: PATIENCE_MS / 1000, ...settings });
  context.after(() => client.leave());
  return client;
}

/** Stands between a client and the test's server, so that the test can cut their connection. */
async function startRelay(context: TestContext, server: Server) {
  const sockets: Socket[] = [];
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: "127.0.0.1", port: Number(new URL(server.playUrl).port), noDelay: true });
    for (const socket of [near, far]) sockets.push(socket.on("error", () => undefined));
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  context.after(() => relay.close());
  const cut = () => sockets.splice(0).forEach((socket) => socket.destroy());
  return { url: `ws://127.0.0.1:${(relay.address() as AddressInfo).port}/ws`, cut };
}

/** Walks the pawn 50 cm towards the middle, and stops. */
async function walk(client: Client): Promise<void> {
  const pawn = await client.until(() => client.pawn);
  const movement = pawn.components.get("Movement") ?? assert.fail("no movement component");
  const { X, Y } = pawn.location;
  assert.ok(movement.call("ServerSetInput", { Direction: { X: X > 0 ? -1 : 1, Y: Y > 0 ? -0.5 : 0.5 } }));
  await client.until(() => Math.hypot(pawn.displayLocation.X - X, pawn.displayLocation.Y - Y) > 50);
  movement.call("ServerSetInput", {});
}

test("it plays beside UDP bots, through a cut link, a travel and the server's stopping", BOUNDED, async (context) => {
  const server = await startServer(context);
  startBots(context, server, 3);
  const relay = await startRelay(context, server);
  const client = join(context, { url: relay.url, name: "Zoë" });
  const states: string[] = [];
  const reasons = new Set<string>();
  client.on("state", (state) => states.push(state));
  client.on("remove", (_, reason) => reasons.add(reason));

  await walk(client);
  await client.until(() => client.all("APlayerState").length === 4 && client.stats.mirrorChecks > 3);
  assert.deepEqual([client.game, client.tickRate], ["arena", 30]);
  assert.ok(client.all("APlayerState").some(({ properties }) => Object.values(properties).includes("Zoë")));
  assert.ok(client.stats.roundTripSeconds > 0 && client.serverTime > client.viewTime);

  const controller = client.controller?.id;
  relay.cut();
  await client.until(() => client.stats.reconnections === 1);
  await walk(client);
  assert.equal(client.controller?.id, controller);

  const level = client.level === "Yard" ? "Marsh" : "Yard";
  await server.admin("api/travel", { level });
  await client.until(() => client.level === level);
  await walk(client);
  assert.ok(reasons.has("travel"));

  await server.program.stop();
  await assert.rejects(
    client.until(() => false),
    { message: "the server is stopping" },
  );
  assert.deepEqual(states, ["joined", "reconnecting", "joined", "left"]);
  assert.deepEqual([client.stats.mirrorMismatches, client.stats.callsDropped], [0, 0]);
});

test("a new client takes a player over with its token, and hears of a kick", BOUNDED, async (context) => {
  const server = await startServer(context);
  const relay = await startRelay(context, server);
  const first = join(context, { url: relay.url, reconnectSeconds: 0 });
  const { id } = await first.until(() => first.controller);
  relay.cut();
  await assert.rejects(
    first.until(() => false),
    /^Error: lost ws:/,
  );

  const second = join(context, { url: urlOf(server), resumeToken: first.resumeToken });
  assert.equal((await second.until(() => second.controller)).id, id);
  await server.admin(`api/players/${id}/kick`, { reason: "<b>bye</b>" });
  await assert.rejects(
    second.until(() => false),
    { message: "kicked: <b>bye</b>" },
  );
});

test("a server that asks for tickets admits only their holders", BOUNDED, async (context) => {
  const folder = makeFolder();
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "prime256v1" });
  writeFileSync(`${folder}/public.pem`, publicKey.export({ type: "spki", format: "pem" }));
  writeFileSync(`${folder}/private.pem`, privateKey.export({ type: "pkcs8", format: "pem" }));
  const url = urlOf(await startServer(context, ["--auth-public-key", `${folder}/public.pem`]));

  await assert.rejects(
    join(context, { url }).until(() => false),
    /refused: .*ticket/,
  );

  const flags = ["--key", `${folder}/private.pem`, "--name", "Ada"];
  const ticket = () =>
    execFileSync(`${process.env.TROUPE_BIN ?? ""}/troupe-ticket`, flags, { encoding: "utf8" }).trim();
  const client = join(context, { url, ticket });
  const { properties } = await client.until(() => client.all("APlayerState")[0]);
  assert.ok(Object.values(properties).includes("Ada"));
});

test("it resumes by itself, with its own pawn, when the server reloads its binary", async (context) => {
  const server = await startServer(context);
  const client = new Client({ url: `${server.playUrl.replace("http", "ws")}ws`, timeoutSeconds: 60 });
  context.after(() => client.leave());
  const { id } = await client.until(() => client.pawn);

  await server.admin("api/reload", {});
  const pawn = await client.until(() => client.stats.reconnections > 0 && client.pawn);
  const { reloads } = await server.admin<{ reloads: number }>("api/status");
  assert.deepEqual([pawn.id, reloads], [id, 1]);
  assert.match(await (await fetch(`${server.adminUrl}metrics`)).text(), /^troupe_resumes_total 1$/m);
});
