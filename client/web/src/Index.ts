export { Client } from "./Client.js";
export type { ClientEvents, ClientState } from "./Events.js";
export type { Call, Component, Game, Mirror, RemovalReason, Rotator, Struct, Value, Vector } from "./Mirror.js";
export type { ClientSettings } from "./Settings.js";
export type { ClientStats } from "./Stats.js";
