import { connect } from "#socket";
import type { Host } from "./Host.js";

export const systemHost: Host = {
  now: () => performance.now() / 1000,
  repeat(seconds, callback) {
    const timer = setInterval(callback, seconds * 1000);
    return () => clearInterval(timer);
  },
  defer: (callback) => queueMicrotask(callback),
  random: () => Math.random(),
  connect,
};
