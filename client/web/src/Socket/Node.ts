import WebSocket from "ws";
import type { Socket, SocketHandlers } from "../Host.js";
import { MAX_MESSAGE_BYTES } from "../Protocol/Wire.js";

/** How long a silent server may keep a closed socket, and with it the process, alive. */
const CLOSING_MS = 1000;

export function connect(url: string, handlers: SocketHandlers): Socket {
  const socket = new WebSocket(url, { maxPayload: MAX_MESSAGE_BYTES, perMessageDeflate: false });
  socket.binaryType = "arraybuffer";
  let cause = "the connection was closed";
  socket.on("error", (error: NodeJS.ErrnoException) => (cause = error.message || (error.code ?? cause)));
  socket.onopen = () => handlers.open();
  socket.onmessage = ({ data }) => handlers.message(data instanceof ArrayBuffer ? new Uint8Array(data) : null);
  socket.onclose = ({ reason }) => handlers.close(reason || cause);
  return {
    get bufferedAmount() {
      return socket.bufferedAmount;
    },
    send: (message) => socket.send(message),
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      setTimeout(() => socket.terminate(), CLOSING_MS).unref();
    },
  };
}
