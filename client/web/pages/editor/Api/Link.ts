import { Watched } from "../Watched.js";

const READ_TIMEOUT_MS = 10_000;
const WRITE_TIMEOUT_MS = 60_000;

/** A request that failed, with a message for the user. The status is 0 if no answer came. */
export class RequestError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  /** The server said nothing about the request itself, and the link's state shows why. */
  get isOfLink(): boolean {
    return [0, 401, 502, 503, 504].includes(this.status);
  }
}

/** Carries requests to the admin port, and knows from their outcomes whether it is there and takes the token. */
export class Link {
  readonly state = new Watched<"locked" | "refused" | "connecting" | "live" | "away">("locked");
  private token = "";

  get isOpen(): boolean {
    return this.state.value !== "locked" && this.state.value !== "refused";
  }

  open(token: string): void {
    this.token = token;
    this.state.value = "locked";
    const fitsHeader = /^[ -~]+$/.test(token);
    this.state.value = fitsHeader ? "connecting" : "refused";
  }

  async request<T>(method: string, path: string, body?: object): Promise<T> {
    const { token } = this;
    try {
      const answer = await exchange(token, method, path, body);
      if (token === this.token && this.isOpen) this.state.value = "live";
      return answer as T;
    } catch (error) {
      if (token === this.token && this.isOpen && error instanceof RequestError && error.isOfLink) {
        this.state.value = error.status === 401 ? "refused" : "away";
      }
      throw error;
    }
  }
}

async function exchange(token: string, method: string, path: string, body?: object): Promise<unknown> {
  const isRead = method === "GET";
  let response: Response;
  let text: string;
  try {
    response = await fetch(`../api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}`, ...(body && { "Content-Type": "application/json" }) },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(isRead ? READ_TIMEOUT_MS : WRITE_TIMEOUT_MS),
    });
    text = await response.text();
  } catch {
    throw new RequestError(0, `The server did not answer${isRead ? "" : ", so this may not have been done"}.`);
  }
  if (response.ok) return JSON.parse(text);
  const isRefusal = response.headers.get("Content-Type")?.startsWith("application/json");
  const reason = isRefusal ? (JSON.parse(text) as { error: string }).error : `HTTP status ${response.status}`;
  throw new RequestError(response.status, reason);
}
