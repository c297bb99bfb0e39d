// Records the calls that an object gets, with their outcomes.
import { ModelError, refuseUnknownKeys } from "../errors.js";
import { encode, type Json } from "../values/codec.js";
import { isThenable } from "../values/data.js";
import { censorOf, type Secret } from "../values/secrets.js";
import { formatStored, writeWhole } from "../values/store.js";
import { intercept } from "./intercept.js";

export interface RecordedCall {
  method: string;
  /** Null for the reading of a property. */
  args: Json[] | null;
  async: boolean;
  outcome: "returned" | "threw" | "pending";
  value: Json;
}

export interface CallRecorder<Target> {
  /** Use this in the target's place. */
  readonly object: Target;
  /** Writes the calls so far, with the secrets redacted. */
  save(file: string): void;
}

export function recordCalls<Target extends object>(
  target: Target,
  options: { secrets?: readonly Secret[] } = {},
): CallRecorder<Target> {
  refuseUnknownKeys("recordCalls", options, ["secrets"]);
  const censor = censorOf(options.secrets);
  const calls: RecordedCall[] = [];
  // Encoded at once, since the caller may change its arguments and results afterwards.
  const begin = (method: string, args: unknown[] | null): RecordedCall => {
    const encoded = args && args.map((value) => encode(value, censor));
    calls.push({
      method: censor.redact(method),
      args: encoded,
      async: false,
      outcome: "pending",
      value: null,
    });
    return calls.at(-1)!;
  };
  const returned = (call: RecordedCall, value: unknown): unknown => {
    Object.assign(call, { outcome: "returned", value: encode(value, censor) });
    return value;
  };
  const threw = (call: RecordedCall, error: unknown): never => {
    Object.assign(call, { outcome: "threw", value: encode(error, censor) });
    throw error;
  };
  const object = intercept(
    target,
    (method, args, proceed) => {
      const call = begin(method, args);
      let result: unknown;
      try {
        result = proceed();
      } catch (error) {
        return threw(call, error);
      }
      if (!isThenable(result)) return returned(call, result);
      call.async = true;
      return Promise.resolve(result).then(
        (value) => returned(call, value),
        (error: unknown) => threw(call, error),
      );
    },
    (key, value) => returned(begin(key, null), value),
  );
  return {
    object,
    save(file) {
      const pending = calls.findIndex(({ outcome }) => outcome === "pending");
      if (pending >= 0)
        throw new ModelError(
          `call ${pending + 1}, to ${calls[pending]!.method}, has not ended; await it before saving`,
        );
      writeWhole(file, formatStored({}, "calls", calls));
    },
  };
}
