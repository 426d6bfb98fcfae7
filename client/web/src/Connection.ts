import type { ClientState } from "./Events.js";
import type { Host } from "./Host.js";
import { Link, type LinkOwner } from "./Link.js";
import { type Uplink, World } from "./Mirrors/World.js";
import type { Rpc } from "./Protocol/Manifest.js";
import { type OutgoingCall, type Resume, writeHello } from "./Protocol/Messages.js";
import { type Goodbye, Session } from "./Protocol/Session.js";
import { Farewell } from "./Protocol/Wire.js";
import { formatResume, parseResume } from "./ResumeToken.js";
import { type ClientSettings, resolveTuning, type Tuning } from "./Settings.js";
import { type ClientStats, type Counters, RateMeter } from "./Stats.js";
import { Whereabouts } from "./Whereabouts.js";

const POLL_SECONDS = 1 / 60;
/** The most that one poll counts towards a time-out. After a stall of our own, the server's messages may be waiting. */
const LONGEST_POLL_SECONDS = 1;
const FIRST_RETRY_SECONDS = 0.1;
const LONGEST_RETRY_SECONDS = 2;
const SOCKET_URL = /^wss?:\/\/./i;

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Keeps a world connected, through one link after another. */
export class Connection implements LinkOwner, Uplink {
  state: ClientState = "connecting";
  reason = "";
  readonly host: Host;
  readonly tuning: Tuning;
  readonly world: World;
  readonly counters: Counters;
  readonly #settings: ClientSettings;
  readonly #whereabouts: Whereabouts;
  readonly #firstResume: Resume | undefined;
  readonly #sent: RateMeter;
  readonly #received: RateMeter;
  readonly #waiters = new Set<() => void>();
  readonly #stopPolling: () => void;
  #link: Link | undefined;
  #polledAt: number;
  #frameTime: number | undefined;
  #giveUpAt: number;
  #retryAt = 0;
  #retrySeconds = 0;

  constructor(settings: ClientSettings, host: Host) {
    if (!SOCKET_URL.test(settings.url)) throw new TypeError(`url must start with ws:// or wss://, not "${settings.url}"`);
    this.#whereabouts = new Whereabouts(settings.url);
    this.host = host;
    this.tuning = resolveTuning(settings);
    this.world = new World(this.tuning, this);
    this.counters = this.world.counters;
    this.#settings = settings;
    this.#firstResume = settings.resumeToken ? parseResume(settings.resumeToken) : undefined;
    this.#polledAt = host.now();
    this.#giveUpAt = this.#polledAt + this.tuning.timeoutSeconds;
    this.#sent = new RateMeter(this.#polledAt);
    this.#received = new RateMeter(this.#polledAt);
    this.#connect();
    this.#stopPolling = host.repeat(POLL_SECONDS, () => this.#poll());
  }

  get url(): string {
    return this.#whereabouts.url;
  }

  get resumeToken(): string {
    return this.world.welcome ? formatResume(this.world.welcome.resume) : "";
  }

  get stats(): ClientStats {
    return Object.assign(
      {
        roundTripSeconds: this.roundTrip(),
        bytesSentPerSecond: this.#sent.perSecond,
        bytesReceivedPerSecond: this.#received.perSecond,
      },
      this.counters,
    );
  }

  get #hasEnded(): boolean {
    return this.state === "left" || this.state === "failed";
  }

  until<T>(condition: () => T | false | null | undefined): Promise<T> {
    return new Promise((resolve, reject) => {
      const attempt = () => {
        try {
          const result = condition();
          if (!result && !this.#hasEnded) return;
          if (!result) throw new Error(this.reason);
          resolve(result);
        } catch (error) {
          reject(error instanceof Error ? error : new Error(String(error)));
        }
        this.#waiters.delete(attempt);
      };
      this.#waiters.add(attempt);
      attempt();
    });
  }

  leave(): void {
    this.end("left", "the client left");
  }

  frameTime(): number {
    if (this.#frameTime === undefined) this.host.defer(() => (this.#frameTime = undefined));
    return (this.#frameTime ??= this.host.now());
  }

  roundTrip(): number {
    return this.#link?.roundTrip ?? 0;
  }

  send(call: OutgoingCall, rpc: Rpc): boolean {
    return this.#link?.send(call, rpc, this.world.welcome?.manifest.maxCallBytes ?? 0) ?? false;
  }

  noteJoined(): void {
    if (this.#hasEnded) return;
    const hasMoved = this.#whereabouts.noteWelcome();
    if (this.state === "reconnecting") this.counters[hasMoved ? "serverChanges" : "reconnections"]++;
    this.#setState("joined", "");
    this.world.events.emit("join");
  }

  noteMessage(): void {
    for (const attempt of this.#waiters) attempt();
  }

  noteLost(reason: string): void {
    const now = this.host.now();
    const wasJoined = this.state === "joined";
    this.#link = undefined;
    if (wasJoined) {
      this.#giveUpAt = now + this.tuning.reconnectSeconds;
      this.#retrySeconds = FIRST_RETRY_SECONDS;
    }
    if (this.state === "connecting") {
      this.end("failed", `could not join ${this.url}: ${reason}`);
    } else if (now >= this.#giveUpAt) {
      this.end("failed", `lost ${this.url}: ${reason}`);
    } else {
      // Chance keeps the clients of a server that restarts from all coming back at once.
      this.#retryAt = now + this.#retrySeconds * (0.5 + this.host.random() / 2);
      this.#retrySeconds = Math.min(2 * this.#retrySeconds, LONGEST_RETRY_SECONDS);
      // The first try waits for no timer, which in a hidden tab could outlast the server's grace.
      if (wasJoined) this.#reconnect();
      else this.#whereabouts.noteFailure();
      if (!this.#hasEnded) this.#setState("reconnecting", reason);
    }
  }

  noteGoodbye({ farewell, reason, url, pass }: Goodbye): void {
    if (farewell === Farewell.Referred && SOCKET_URL.test(url)) {
      this.#moveOn(reason, this.#whereabouts.follow(url, pass));
    } else if (farewell === Farewell.Refused && this.#whereabouts.pass) {
      // Its own ticket may do where the pass did not.
      this.#whereabouts.pass = undefined;
      this.#moveOn(reason, true);
    } else if (farewell === Farewell.Refused && this.#whereabouts.hasFallenBack) {
      // And its resume token where the ticket did not.
      this.noteLost(`refused: ${reason}`);
    } else if (farewell === Farewell.Unavailable && this.state !== "connecting") {
      this.noteLost(reason);
    } else if (farewell === Farewell.Left || farewell === Farewell.Stopping) {
      this.end("left", reason || "the server is stopping");
    } else {
      this.end("failed", `${farewell === Farewell.Kicked ? "kicked" : "refused"}: ${reason}`);
    }
  }

  end(state: "left" | "failed", reason: string): void {
    if (this.#hasEnded) return;
    this.#link?.leave();
    this.#link = undefined;
    this.#stopPolling();
    this.#sent.perSecond = this.#received.perSecond = 0;
    this.#setState(state, reason);
  }

  /** As after a lost link, but the server has asked for it. */
  #moveOn(reason: string, isAtOnce: boolean): void {
    const now = this.host.now();
    this.#link = undefined;
    this.#retrySeconds = FIRST_RETRY_SECONDS;
    this.#retryAt = now + FIRST_RETRY_SECONDS;
    if (this.state === "joined") {
      this.#giveUpAt = now + Math.max(this.tuning.reconnectSeconds, this.tuning.timeoutSeconds);
      this.#setState("reconnecting", reason);
    }
    if (!isAtOnce && now >= this.#giveUpAt) this.end("failed", `no server took the player: ${reason}`);
    if (isAtOnce && !this.#hasEnded) this.#reconnect();
  }

  #setState(state: ClientState, reason: string): void {
    this.reason = reason;
    if (state === this.state) return;
    this.state = state;
    this.world.events.emit("state", state);
    this.noteMessage();
  }

  #connect(): void {
    const { name = "Player", ticket = "" } = this.#settings;
    const link = (this.#link = new Link(this));
    const open = (text: string) => {
      const hello = writeHello(name, text, this.world.welcome?.resume ?? this.#firstResume, this.#whereabouts);
      link.open(new Session(hello, this.world, this.tuning, this.counters));
    };
    if (this.#whereabouts.pass) {
      open("");
    } else if (typeof ticket === "string") {
      open(ticket);
    } else {
      Promise.resolve()
        .then(ticket)
        .then(open)
        .catch((error: unknown) => link.lose(messageOf(error)));
    }
  }

  /** Only the first attempt has a caller to throw to. */
  #reconnect(): void {
    try {
      this.#connect();
    } catch (error) {
      this.end("failed", `lost ${this.url}: ${messageOf(error)}`);
    }
  }

  #poll(): void {
    const now = this.host.now();
    const elapsed = Math.min(now - this.#polledAt, LONGEST_POLL_SECONDS);
    this.#polledAt = now;
    this.#sent.update(this.counters.bytesSent, now);
    this.#received.update(this.counters.bytesReceived, now);
    if (this.#link) {
      this.#link.poll(elapsed);
    } else if (now >= this.#retryAt) {
      this.#reconnect();
    }
  }
}
