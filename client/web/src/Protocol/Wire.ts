// The accessors that `npm run generate` makes of schemas/, and the numbers of docs/wire-format.md.

export { Ack } from "../../generated/troupe/wire/ack.js";
export { Body } from "../../generated/troupe/wire/body.js";
export { Call } from "../../generated/troupe/wire/call.js";
export { Check } from "../../generated/troupe/wire/check.js";
export { Chunk } from "../../generated/troupe/wire/chunk.js";
export { Class } from "../../generated/troupe/wire/class.js";
export { Condition } from "../../generated/troupe/wire/condition.js";
export { Direction } from "../../generated/troupe/wire/direction.js";
export { Farewell } from "../../generated/troupe/wire/farewell.js";
export { Frame } from "../../generated/troupe/wire/frame.js";
export { Goodbye } from "../../generated/troupe/wire/goodbye.js";
export { Hello } from "../../generated/troupe/wire/hello.js";
export { Kind } from "../../generated/troupe/wire/kind.js";
export { Lane } from "../../generated/troupe/wire/lane.js";
export { Manifest } from "../../generated/troupe/wire/manifest.js";
export { Packet } from "../../generated/troupe/wire/packet.js";
export { Referral } from "../../generated/troupe/wire/referral.js";
export { Role } from "../../generated/troupe/wire/role.js";
export { Spawn } from "../../generated/troupe/wire/spawn.js";
export { State } from "../../generated/troupe/wire/state.js";
export { StreamMessage } from "../../generated/troupe/wire/stream-message.js";
export { Type } from "../../generated/troupe/wire/type.js";
export { Welcome } from "../../generated/troupe/wire/welcome.js";

export const PROTOCOL_VERSION = 2;
export const MAX_MESSAGE_BYTES = 1150;
export const MAX_CHUNK_BYTES = 860;
export const CHUNK_WINDOW = 256;
export const MAX_UNRELIABLE_ARGUMENT_BYTES = 974;
export const MAX_STEPS = 2 ** 31;
