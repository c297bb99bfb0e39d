// The errors that are not counterexamples. None of them looks like an assertion, so msdmd reports ERROR.

/** A mistake in the model or its set-up, which says nothing about the system. */
export class ModelError extends Error {
  override name = "ModelError";
}

/** More than one transition accepts a call, so the model does not say what should happen. */
export class AmbiguousTransitionError extends ModelError {
  override name = "AmbiguousTransitionError";
  readonly transitions: readonly string[];

  constructor(call: string, transitions: readonly string[]) {
    const names = transitions.map((name) => `"${name}"`).join(" and ");
    super(`${call} is accepted by ${names}; narrow their guards or domains until only one accepts it`);
    this.transitions = transitions;
  }
}

/** A fake was called in a way that its model does not provide for. */
export class NoMatchingTransitionError extends Error {
  override name = "NoMatchingTransitionError";
  readonly refusals: readonly { transition: string; reason: string }[];

  constructor(call: string, refusals: NoMatchingTransitionError["refusals"]) {
    const reasons = refusals.map(({ transition, reason }) => `\n  ${transition}: ${reason}`);
    super(`no transition accepts ${call}${reasons.join("")}`);
    this.refusals = refusals;
  }
}

/** Wraps what one of the user's callbacks threw, so that even a failed assertion in it is no counterexample. */
export function mistakeIn(where: string, cause: unknown): ModelError {
  if (cause instanceof ModelError && cause.constructor !== ModelError) return cause;
  const what = cause instanceof ModelError ? `: ${cause.message}` : ` threw ${String(cause)}`;
  return new ModelError(where + what, { cause });
}

/** JavaScript callers get no compile error for a misspelt key, and ignoring it would drop a check. */
export function refuseUnknownKeys(where: string, given: object, known: readonly string[]): void {
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new ModelError(`${where} has an unknown key "${unknown}"; the keys are ${known.join(", ")}`);
  }
}
