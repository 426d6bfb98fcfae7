import type { Socket, SocketHandlers } from "../Host.js";

export function connect(url: string, handlers: SocketHandlers): Socket {
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  // A browser keeps the cause of a failure from the page.
  let cause = "the connection could not be opened";
  socket.onopen = () => {
    cause = "the connection was closed";
    handlers.open();
  };
  socket.onmessage = ({ data }) => handlers.message(data instanceof ArrayBuffer ? new Uint8Array(data) : null);
  socket.onclose = ({ reason }) => handlers.close(reason || cause);
  return {
    get bufferedAmount() {
      return socket.bufferedAmount;
    },
    send(message) {
      // While the server is closing it, a send would only put an error on the console.
      if (socket.readyState === WebSocket.OPEN) socket.send(message);
    },
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
