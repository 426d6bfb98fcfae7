// Runs Troupe's programs for a test. Each listens on ports that the system chooses, and ends with the test.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { TestContext } from "node:test";

/** The longest that a test waits for anything. It only ends a test that has failed, so it is generous. */
export const PATIENCE_MS = 60_000;

/** A busy machine may leave a program without the CPU for longer than a link usually lasts in silence. */
const PATIENT_LINK = ["--timeout", String(PATIENCE_MS / 1000)];

/** What a program has written to one of its streams. */
export class Output {
  readonly lines: string[] = [];
  readonly #news = new EventEmitter();
  readonly #describe: () => string;
  #isClosed = false;

  constructor(stream: Readable, describe: () => string) {
    this.#describe = describe;
    createInterface(stream)
      .on("line", (line) => {
        this.lines.push(line);
        this.#news.emit("news");
      })
      .on("close", () => {
        this.#isClosed = true;
        this.#news.emit("news");
      });
  }

  /** The first truthy result of `pick` for a line, past or to come. Rejects with the program's log if there is none. */
  async find<T>(what: string, pick: (line: string) => T | false | null | undefined, from = 0): Promise<T> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (let next = from; ; ) {
      for (const line of this.lines.slice(next)) {
        const result = pick(line);
        if (result) return result;
      }
      next = this.lines.length;
      if (this.#isClosed || signal.aborted) throw new Error(`waited in vain for ${what} from ${this.#describe()}`);
      await once(this.#news, "news", { signal }).catch(() => undefined);
    }
  }

  /** The first group of the first match. */
  match(pattern: RegExp): Promise<string> {
    return this.find(String(pattern), (line) => pattern.exec(line)?.[1]);
  }
}

export class Program {
  readonly stdout: Output;
  readonly log: Output;
  /** Sends the signal, which is SIGTERM unless you name another, and waits for the program's end. */
  readonly stop: (signal?: NodeJS.Signals) => Promise<void>;

  /** `name` is of a program in $TROUPE_BIN. */
  constructor(test: TestContext, name: string, flags: readonly string[]) {
    const child = spawn(join(process.env.TROUPE_BIN ?? "", name), flags, { stdio: ["ignore", "pipe", "pipe"] });
    const closed = new Promise((resolve) => child.on("close", resolve));
    const describe = () => `${name}, which logged:\n${this.log.lines.slice(-20).join("\n")}`;
    this.stdout = new Output(child.stdout, describe);
    this.log = new Output(child.stderr, describe);
    child.on("error", (error) => this.log.lines.push(error.message));
    this.stop = async (signal) => {
      child.kill(signal);
      await closed;
    };
    test.after(() => this.stop("SIGKILL"));
  }
}

export interface Server {
  readonly program: Program;
  /** HOST:PORT, for native clients. */
  readonly address: string;
  /** Both end in a slash. */
  readonly playUrl: string;
  readonly adminUrl: string;
  readonly token: string;
  /** The JSON of a route such as `api/players`: by GET, or given a body by POST. Throws unless the status is 2xx. */
  admin<T = unknown>(route: string, body?: unknown): Promise<T>;
}

/** A folder that is removed when all of the file's tests, and so their programs, have ended. */
export function makeFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "troupe-e2e-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Resolves once it takes players. It has a data folder of its own. */
export async function startServer(
  test: TestContext,
  flags: readonly string[] = [],
  name = "troupe-server",
): Promise<Server> {
  const token = "the-token-of-this-test";
  const ports = ["--listen", "--ws", "--admin"].flatMap((flag) => [flag, "127.0.0.1:0"]);
  const own = ["--data", makeFolder(), "--admin-token", token];
  const program = new Program(test, name, [...ports, ...own, ...PATIENT_LINK, ...flags]);
  const address = await program.log.match(/listening on ([\d.]+:\d+)/);
  const playUrl = await program.log.match(/play in a browser at (https?:\/\/[\d.]+:\d+\/)/);
  const adminUrl = `${await program.log.match(/admin port at (http:\/\/[\d.]+:\d+)/)}/`;

  async function admin<T>(route: string, body?: unknown): Promise<T> {
    const response = await fetch(adminUrl + route, {
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      ...(body !== undefined && { method: "POST", body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${route} answered ${response.status}: ${await response.text()}`);
    return (await response.json()) as T;
  }
  return { program, address, playUrl, adminUrl, token, admin };
}

/** UDP bots, named Bot0 and so on. It does not wait for them to join. */
export function startBots(test: TestContext, server: Server, count: number, name = "troupe-bots"): Program {
  return new Program(test, name, ["--connect", server.address, "--count", String(count), ...PATIENT_LINK]);
}

/** A native client whose `stdout` has a line of JSON for each event. */
export function startWatcher(test: TestContext, server: Server, flags: readonly string[] = []): Program {
  return new Program(test, "troupe-client", ["--connect", server.address, "--watch", ...PATIENT_LINK, ...flags]);
}
