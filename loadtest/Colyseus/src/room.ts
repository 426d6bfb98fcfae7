import { Room, type Client } from "@colyseus/core";

import { CrowdState, Message, TICK_RATE, type Probe } from "./protocol.js";
import { Sight, VIEW_METRES, type Viewer } from "./sight.js";
import { Walker } from "./walker.js";

const PLAYERS_IN_VIEW = 100;

type CrowdClient = Client<{ userData: Viewer }>;

/** The crowd game. Nobody leaves it, since a run ends with its process. */
export class CrowdRoom extends Room<{ state: CrowdState; client: CrowdClient }> {
  override state = new CrowdState();

  private side = 0;
  private sight = new Sight(0);
  private readonly totals = { connectionTicks: 0, visibleTicks: 0, headings: 0 };

  override onCreate({ population }: { population: number }): void {
    this.maxClients = population;
    this.side = VIEW_METRES * Math.sqrt((Math.PI * population) / PLAYERS_IN_VIEW);
    this.sight = new Sight(population);

    this.onMessageBytes(Message.Heading, ({ userData }: CrowdClient, bytes: Uint8Array) => {
      if (userData) {
        userData.walker.heading = (bytes[0] ?? 0) | ((bytes[1] ?? 0) << 8);
        this.totals.headings += 1;
      }
    });
    this.onMessage(Message.Probe, (client: CrowdClient) => {
      client.send(Message.Probe, this.probe(client.userData));
    });

    this.setFixedTimestep(() => {
      this.step();
    }, TICK_RATE);
    // Patches on a timer of their own would drift against the steps.
    this.patchRate = null;
  }

  override onJoin(client: CrowdClient): void {
    const key = String(this.sight.viewers.length);
    const walker = new Walker(`Bot${key}`, this.side);
    this.state.pawns.set(key, walker.pawn);
    client.userData = this.sight.add(walker);
    client.view = client.userData.view;
  }

  private step(): void {
    for (const { walker } of this.sight.viewers) {
      walker.step();
    }
    this.sight.update();
    this.broadcastPatch();
    this.totals.connectionTicks += this.clients.length;
    this.totals.visibleTicks += this.sight.visible;
  }

  /** Finds the asker's pawns by distance alone, so that it checks `Sight` too. */
  private probe(asker: Viewer | undefined): Probe {
    const { user, system } = process.cpuUsage();
    const pawns: Probe["pawns"] = {};
    for (const { index, walker } of this.sight.viewers) {
      if (asker && Math.hypot(walker.x - asker.walker.x, walker.y - asker.walker.y) <= VIEW_METRES) {
        pawns[index] = walker.pawn.toJSON();
      }
    }
    return { seconds: performance.now() / 1000, cpuMicroseconds: user + system, ...this.totals, pawns };
  }
}
