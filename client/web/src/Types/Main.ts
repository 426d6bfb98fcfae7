#!/usr/bin/env node

import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Connection } from "../Connection.js";
import { World } from "../Mirrors/World.js";
import { NO_BYTES } from "../Protocol/CheckedBuffer.js";
import type { Manifest } from "../Protocol/Manifest.js";
import { ProtocolError } from "../Protocol/ProtocolError.js";
import { readRecording } from "../Protocol/Recording.js";
import { Session } from "../Protocol/Session.js";
import { type ClientSettings, resolveTuning } from "../Settings.js";
import { systemHost } from "../SystemHost.js";
import { writeDeclarations } from "./Declarations.js";

const USAGE = `Usage: troupe-types SOURCE [--out FILE] [--name NAME] [--ticket JWT]

Writes TypeScript types for a game, to FILE or to standard output.
SOURCE is a server, such as ws://127.0.0.1:7778/ws, which it joins for a moment as a player,
or a file that troupe-client --record wrote.`;

async function askServer(settings: ClientSettings): Promise<Manifest> {
  const connection = new Connection(settings, systemHost);
  const { manifest } = await connection.until(() => connection.world.welcome);
  connection.leave();
  return manifest;
}

function findInRecording(file: Uint8Array): Manifest {
  const tuning = resolveTuning({});
  const world = new World(tuning, {
    frameTime: () => 0,
    roundTrip: () => 0,
    noteJoined: () => undefined,
    send: () => false,
  });
  let session: Session | undefined;
  for (const { received } of readRecording(file)) {
    for (const message of received) {
      if (message) session?.receive(message, 0);
      else session = new Session(NO_BYTES, world, tuning, world.counters);
      if (world.welcome) return world.welcome.manifest;
    }
  }
  throw new Error("it holds no manifest");
}

function stop(status: number, error: unknown, subject?: string): never {
  const cause = error instanceof Error ? error.message : String(error);
  const message = `${subject ? `${subject}: ` : ""}${error instanceof ProtocolError ? "it holds " : ""}${cause}`;
  if (status === 2) console.error(`${USAGE}\n`);
  console.error(`troupe-types: ${message.replace(/\p{Cc}/gu, "\uFFFD")}`);
  process.exit(status);
}

function readFlags() {
  try {
    const text = { type: "string" } as const;
    const options = { out: text, name: text, ticket: text, help: { type: "boolean", short: "h" } } as const;
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    stop(2, error);
  }
}

const { values, positionals } = readFlags();
const [source] = positionals;
if (values.help) {
  console.log(USAGE);
} else if (source === undefined || positionals.length > 1) {
  stop(2, "exactly one SOURCE is needed");
} else {
  const isServer = source.includes("://");
  let text: string;
  try {
    const settings = { url: source, name: values.name ?? "troupe-types", ticket: values.ticket };
    text = writeDeclarations(isServer ? await askServer(settings) : findInRecording(readFileSync(source)));
  } catch (error) {
    stop(1, error, isServer ? undefined : source);
  }
  try {
    if (values.out === undefined) process.stdout.write(text);
    else writeFileSync(values.out, text);
  } catch (error) {
    stop(1, error);
  }
}
