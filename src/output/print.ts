// Writes to stdout and stderr synchronously, so that nothing is lost at exit and a closed pipe is no crash.
import { fstatSync, writeSync } from "node:fs";
import { jsonText } from "../formats/json.js";

let failure: Error | undefined;

export function print(text: string): void {
  failure ??= writeAll(1, text);
}

export function printJson(value: unknown): void {
  print(jsonText(value));
}

/** Progress and remarks, which are never part of a result. */
export function printNote(text: string): void {
  writeAll(2, text);
}

/** Why stdout could not take the result, as on a full disk. A reader that left early (`| head`) is no failure. */
export function outputFailure(): Error | undefined {
  return failure;
}

export function isTerminal(fd: 1 | 2): boolean {
  // Touching process.stdout loads Node's stream and net modules, which a pipe or a file need not pay for.
  return fstatSync(fd).isCharacterDevice() && (fd === 1 ? process.stdout : process.stderr).isTTY === true;
}

export function usesColour(): boolean {
  return !process.env["NO_COLOR"] && process.env["TERM"] !== "dumb" && isTerminal(1);
}

function writeAll(fd: number, text: string): Error | undefined {
  const bytes = Buffer.from(text);
  for (let offset = 0; offset < bytes.length;) {
    try {
      offset += writeSync(fd, bytes, offset);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "EAGAIN") return code === "EPIPE" || code === "ECONNRESET" ? undefined : (error as Error);
      // A non-blocking pipe is full: give its reader a moment.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
  return undefined;
}
