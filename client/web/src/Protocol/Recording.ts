import { CheckedBuffer, listOf, NO_BYTES } from "./CheckedBuffer.js";
import { Frame } from "./Wire.js";

export interface RecordedFrame {
  readonly seconds: number;
  /** The server's messages, with null where a session began. */
  readonly received: readonly (Uint8Array | null)[];
}

export function* readRecording(file: Uint8Array): Generator<RecordedFrame> {
  for (let rest = file; rest.length > 0;) {
    const size = rest.length < 12 ? Infinity : 4 + new CheckedBuffer(rest).readUint32(0);
    const buffer = new CheckedBuffer(rest.subarray(4, size));
    if (size > rest.length || size < 12 || !Frame.bufferHasIdentifier(buffer)) {
      throw new Error(`it is no recording, or is damaged at byte ${file.length - rest.length}`);
    }
    const frame = Frame.getRootAsFrame(buffer);
    const entries = listOf(frame.receivedLength(), (index) => frame.received(index));
    yield {
      seconds: Number(frame.nanoseconds()) / 1e9,
      received: entries.map((entry) => (entry.opened() ? null : (entry.messageArray() ?? NO_BYTES))),
    };
    rest = rest.subarray(size);
  }
}
