// Plays a recording back strictly. It is given no live object, so nothing can fall through to one.
import { isDeepStrictEqual } from "node:util";
import { ModelError, refuseUnknownKeys } from "../errors.js";
import { decode, encode, Opaque, type ErrorClass } from "../values/codec.js";
import { rewrite } from "../values/data.js";
import { censorOf, type Secret } from "../values/secrets.js";
import { showCall } from "../values/show.js";
import { readStored } from "../values/store.js";
import type { RecordedCall } from "./recording.js";

export interface Playback<Target> {
  readonly object: Target;
  /** Throws unless exactly the recorded calls were made, even if the caller caught an earlier mismatch. */
  finish(): void;
}

export interface PlaybackOptions {
  /** The same list as when recording. */
  secrets?: readonly Secret[];
  /** Classes for the recorded errors, which are found by name. */
  errors?: readonly ErrorClass[];
}

/** An extra, a missing or a different call. It is a failed assertion about the caller. */
export class PlaybackMismatchError extends Error {
  override name = "PlaybackMismatchError";
  readonly code = "ERR_ASSERTION";
  readonly expected: string;
  readonly actual: string;

  constructor(place: string, expected: string, actual: string) {
    super(`${place}: expected ${expected}, but got ${actual}`);
    this.expected = expected;
    this.actual = actual;
  }
}

/** What `await`, JSON and test runners look for on any object. */
const PROBED = ["then", "toJSON", "asymmetricMatch", "$$typeof", "nodeType"];
const NO_SECRETS = censorOf();

export function replayCalls<Target extends object>(
  file: string,
  options: PlaybackOptions = {},
): Playback<Target> {
  refuseUnknownKeys("replayCalls", options, ["secrets", "errors"]);
  const censor = censorOf(options.secrets);
  const calls = readStored(file, "recording", (stored: { calls: RecordedCall[] }) =>
    stored.calls.map(checked),
  );
  let next = 0;
  let mismatch: PlaybackMismatchError | undefined;

  const refuse = (actual: string): never => {
    const expected = calls[next] ? describe(calls[next]!) : "no more calls";
    throw (mismatch ??= new PlaybackMismatchError(`call ${next + 1} of ${file}`, expected, actual));
  };
  const answer = (method: string, args: RecordedCall["args"]): unknown => {
    const call = calls[next];
    if (mismatch || call?.method !== method || !isDeepStrictEqual(call.args, args))
      return refuse(describe({ method, args }));
    next++;
    const value = rewrite(decode(call.value, censor, options.errors), (part) => {
      if (!(part instanceof Opaque)) return undefined;
      throw new ModelError(`call ${next} of ${file} gave ${part.text}, which a recording cannot hold`);
    });
    if (call.outcome === "returned") return call.async ? Promise.resolve(value) : value;
    if (call.async) return Promise.reject(value);
    throw value;
  };

  const object = new Proxy({} as Target, {
    get(plain, key) {
      if (typeof key !== "string") return undefined;
      const method = censor.redact(key);
      const recorded = calls.find((call) => call.method === method);
      if (!recorded && (PROBED.includes(key) || key in plain)) return Reflect.get(plain, key);
      if (recorded?.args === null) return answer(method, null);
      const call = (...args: unknown[]): unknown =>
        answer(
          method,
          args.map((value) => encode(value, censor)),
        );
      return calls.every((each) => each.method !== method || each.async) && recorded
        ? async (...args: unknown[]) => call(...args)
        : call;
    },
  });
  return { object, finish: () => (mismatch || next < calls.length ? refuse("no more calls") : undefined) };
}

function checked(call: RecordedCall, at: number): RecordedCall {
  const isWhole =
    typeof call.method === "string" && (call.args === null || Array.isArray(call.args)) && "value" in call;
  if (!isWhole || !["returned", "threw"].includes(call.outcome))
    throw new Error(`call ${at + 1} is not whole`);
  return call;
}

function describe({ method, args }: Pick<RecordedCall, "method" | "args">): string {
  return args === null ? `a read of ${method}` : showCall(method, decode(args, NO_SECRETS) as unknown[]);
}
