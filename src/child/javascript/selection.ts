// Says which of the registrations that a file makes are the ones to run.
import type { Outcome } from "../../model/outcome.js";
import type { KeyedTarget } from "../../model/protocol.js";
import { request, send } from "./channel.js";
import { isGenerator, outcomeOfReturn } from "./thrown.js";

export type Body = (...args: unknown[]) => unknown;

/** A framework, behind the filter that lets only the selected tests register. */
export interface FilteredFramework {
  api: unknown;
  /** Runs a plain function as a test of this framework, so that the file's hooks apply to it. */
  runAsTest(key: number, name: string, body: () => Promise<void>): void;
}

const matched = new Set<number>();
/** What msdmd saw that the framework would not: it stands in place of the framework's pass. */
const objections = new Map<number, Outcome>();

/** The keys of the targets that this registration is. A title is compared whole, never as a pattern. */
export function select(title: unknown, body: Body | undefined): number[] {
  return claim(({ title: wanted, computed, passes }) =>
    computed ? body?.name === passes : title === wanted,
  );
}

/** The keys of the targets inside a suite whose callback will not run. */
export function selectWithin(depth: number, title: unknown): number[] {
  return claim(({ suites }) => suites.length > depth && (suites[depth] ?? title) === title);
}

function claim(
  matches: (registration: (KeyedTarget["target"] & { type: "registration" })["registration"]) => boolean,
): number[] {
  const keys = request.targets.flatMap(({ key, target }) =>
    target.type === "registration" && matches(target.registration) ? key : [],
  );
  for (const key of keys) matched.add(key);
  return keys;
}

export function unmatchedKeys(): number[] {
  return request.targets.flatMap(({ key, target }) =>
    target.type === "registration" && !matched.has(key) ? key : [],
  );
}

export function start(keys: number[]): void {
  for (const key of keys) send({ type: "start", key });
}

export function end(keys: number[], outcome: Outcome): void {
  for (const key of keys)
    send({
      type: "end",
      key,
      outcome: outcome.status === "PASS" ? (objections.get(key) ?? outcome) : outcome,
    });
}

export function noteReturn(key: number, value: unknown): void {
  objections.set(key, outcomeOfReturn(value));
}

/** A registered test may return anything but a generator, which no framework here would run. */
export function noteRegisteredReturn(keys: number[], value: unknown): void {
  if (isGenerator(value)) for (const key of keys) noteReturn(key, value);
}

export function skipped(why: unknown): Outcome {
  return {
    status: "SKIP",
    reason: "skipped",
    message: typeof why === "string" && why ? why : "the test is marked skip or todo",
  };
}

/** The arguments of `test([title], [options], [body])`, with `only` dropped: the selection is msdmd's. */
export function registrationOf(args: unknown[]): {
  title: unknown;
  options: Record<string, unknown>;
  body: Body | undefined;
} {
  const body = args.find((each): each is Body => typeof each === "function");
  const { only: _only, ...options } = (args.find((each) => typeof each === "object" && each !== null) ??
    {}) as Record<string, unknown>;
  return {
    title: typeof args[0] === "string" ? args[0] : (options["name"] ?? (body?.name || "<anonymous>")),
    options,
    body,
  };
}
