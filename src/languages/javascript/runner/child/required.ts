// Checks for the private parts of a runner, which any new version may drop.

export class MissingInterface extends Error {
  constructor(name: string) {
    super(`this version of the runner has no ${name}, which msdmd needs: upgrade msdmd, or pin the runner`);
  }
}

export function required<Value>(value: Value | undefined, name: string): Value {
  if (!value) throw new MissingInterface(name);
  return value;
}
