// Keeps apart the work that shares a name.
export class Locks {
  readonly #latest = new Map<string, Promise<unknown>>();

  /** Takes all the names at once and in order of asking, so that no two holders wait for each other. */
  hold<Result>(names: string[], work: () => Promise<Result>): Promise<Result> {
    if (names.length === 0) return work();
    const result = Promise.all(names.flatMap((name) => this.#latest.get(name) ?? [])).then(work);
    const released = result.then(
      () => {},
      () => {},
    );
    for (const name of names) this.#latest.set(name, released);
    return result;
  }
}
