import type { Host, Socket } from "./Host.js";
import type { Rpc } from "./Protocol/Manifest.js";
import { type OutgoingCall, writeGoodbye, writeStreamCall } from "./Protocol/Messages.js";
import { ProtocolError } from "./Protocol/ProtocolError.js";
import type { Goodbye, Session } from "./Protocol/Session.js";
import { MAX_UNRELIABLE_ARGUMENT_BYTES } from "./Protocol/Wire.js";
import type { Tuning } from "./Settings.js";
import type { Counters } from "./Stats.js";

/** Past this much that the network has not taken, nothing more is written to the socket. */
const MAX_BUFFERED_BYTES = 64 << 10;
/** How long a server that is not silent may take over its welcome, beyond the time-out. */
const WELCOME_SECONDS = 60;

export interface LinkOwner {
  readonly url: string;
  readonly host: Host;
  readonly tuning: Tuning;
  readonly counters: Counters;
  noteMessage(): void;
  /** It may be worth another try. */
  noteLost(reason: string): void;
  noteGoodbye(goodbye: Goodbye): void;
  end(state: "left" | "failed", reason: string): void;
}

/** One attempt to be connected: a socket and its session, from the wait for a ticket until either side gives up. */
export class Link {
  readonly #owner: LinkOwner;
  #socket: Socket | undefined;
  /** Once the socket is open. */
  #session: Session | undefined;
  #isClosed = false;
  #isFlushDeferred = false;
  #silence = 0;
  #unwelcome = 0;

  constructor(owner: LinkOwner) {
    this.#owner = owner;
  }

  get roundTrip(): number {
    return this.#session?.sender.roundTrip ?? 0;
  }

  open(session: Session): void {
    if (this.#isClosed) return;
    this.#socket = this.#owner.host.connect(this.#owner.url, {
      open: () => {
        this.#session = session;
        this.#flush();
      },
      message: (bytes) => this.#receive(session, bytes),
      close: (reason) => this.lose(reason),
    });
  }

  poll(elapsed: number): void {
    const { timeoutSeconds } = this.#owner.tuning;
    this.#silence += elapsed;
    this.#unwelcome = this.#session?.isWelcome ? 0 : this.#unwelcome + elapsed;
    if (this.#silence > timeoutSeconds) {
      this.lose(`no answer for ${timeoutSeconds} s`);
    } else if (this.#unwelcome > timeoutSeconds + WELCOME_SECONDS) {
      this.#owner.end("failed", `the server sent no welcome in ${timeoutSeconds + WELCOME_SECONDS} s`);
    } else {
      this.#flush();
    }
  }

  /** False if it cannot go now. Throws if it never could. */
  send(call: OutgoingCall, rpc: Rpc, maxCallBytes: number): boolean {
    const message = rpc.isReliable ? writeStreamCall(call) : undefined;
    const [size, most] = message ? [message.length, maxCallBytes] : [call.bytes.length, MAX_UNRELIABLE_ARGUMENT_BYTES];
    if (size > most) throw new RangeError(`${rpc.name}: the call has ${size} bytes, and the server takes ${most}`);
    if (!this.#session?.isWelcome) return false;

    this.#flushSoon();
    const { sender } = this.#session;
    if (!message) return sender.pushUnreliable(call);
    const { maxSendQueueBytes } = this.#owner.tuning;
    if (sender.stream.queuedBytes + size > maxSendQueueBytes) {
      this.#owner.end("failed", `the RPCs that wait for the server are over maxSendQueueBytes (${maxSendQueueBytes})`);
      return false;
    }
    sender.stream.push(message);
    return true;
  }

  /** Without a goodbye, so the server keeps the player for a while. */
  lose(reason: string): void {
    if (this.#isClosed) return;
    this.#close();
    this.#owner.noteLost(reason);
  }

  /** A socket loses nothing, so one goodbye is enough. */
  leave(): void {
    this.#flush();
    if (this.#session) this.#write(writeGoodbye());
    this.#close();
  }

  #close(): void {
    this.#socket?.close();
    this.#socket = this.#session = undefined;
    this.#isClosed = true;
  }

  #receive(session: Session, bytes: Uint8Array | null): void {
    const owner = this.#owner;
    this.#silence = 0;
    try {
      if (!bytes) throw new ProtocolError("text in place of a packet");
      owner.counters.bytesReceived += bytes.length;
      const goodbye = session.receive(bytes, owner.host.now());
      if (goodbye) {
        this.#close();
        owner.noteGoodbye(goodbye);
      }
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      owner.end("failed", `the server sent ${error.message}`);
    }
    // Not left to a timer: in a hidden tab those may run once a minute, and the server sends no more until it hears.
    this.#flush();
    owner.noteMessage();
  }

  #flushSoon(): void {
    if (this.#isFlushDeferred) return;
    this.#isFlushDeferred = true;
    this.#owner.host.defer(() => {
      this.#isFlushDeferred = false;
      this.#flush();
    });
  }

  #flush(): void {
    if (!this.#session || (this.#socket?.bufferedAmount ?? 0) > MAX_BUFFERED_BYTES) return;
    for (const message of this.#session.flush(this.#owner.host.now())) this.#write(message);
  }

  #write(message: Uint8Array): void {
    this.#owner.counters.bytesSent += message.length;
    this.#socket?.send(message);
  }
}
