// node dist/server.js POPULATION: serves the crowd game on a free loopback port, which it prints.

import type { AddressInfo } from "node:net";

import { Server } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { ROOM_NAME } from "./protocol.js";
import { CrowdRoom } from "./room.js";

const population = Number(process.argv[2]);
if (!Number.isInteger(population) || population < 1) {
  console.error("Usage: node dist/server.js POPULATION");
  process.exit(2);
}

// All clients' patches of a tick share this buffer, and Colyseus encodes them again whenever it has to grow.
Encoder.BUFFER_SIZE = (population + 16) * 4096;

// Compression and pings would only add to its CPU time.
const transport = new WebSocketTransport({ perMessageDeflate: false, pingInterval: 0 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define(ROOM_NAME, CrowdRoom, { population });
await server.listen(0, "127.0.0.1");
console.log((transport.server?.address() as AddressInfo).port);
