import { Door } from "./Door.js";
import { canResume, Visit } from "./Visit.js";

/** TCP reports a closed link by itself, so silence more often means a busy machine than a lost server. */
const TIMEOUT_SECONDS = 15;

const door = new Door(join);
if (canResume()) join();

function join(): void {
  const url = new URL("ws", location.href).href.replace(/^http/, "ws");
  try {
    new Visit({ url, ...door.visitor, timeoutSeconds: TIMEOUT_SECONDS }, (title, reason) => door.open(title, reason));
    door.close();
  } catch (error) {
    door.open("Could not join", error instanceof Error ? error.message : String(error));
  }
}
