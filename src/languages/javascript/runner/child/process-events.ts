// Sees the events of this process without being a listener, whose mere presence changes what Node does.

/** An event for which `isWithheld` is true reaches no listener. */
export function interceptEvents(isWithheld: (name: string, value: unknown) => boolean): void {
  const emit = Reflect.get(process, "emit") as (...args: unknown[]) => boolean;
  Reflect.set(process, "emit", function (this: unknown, ...args: [string, unknown]): boolean {
    // jest gives its tests a copy of `process`, which has this function too.
    return !(this === process && isWithheld(...args)) && Reflect.apply(emit, this, args);
  });
}
