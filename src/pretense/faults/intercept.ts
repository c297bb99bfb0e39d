// Wraps an object so that each method call passes through one function.

export type Interceptor = (
  method: string,
  args: unknown[],
  proceed: () => unknown,
  original: unknown,
) => unknown;

export function intercept<T extends object>(
  target: T,
  interceptor: Interceptor,
  onRead?: (key: string, value: unknown) => void,
): T {
  const wrappers = new Map<PropertyKey, { original: unknown; wrapper: unknown }>();
  // The proxy stands on an empty object, because one on a frozen target could not replace its methods.
  return new Proxy(Object.create(Object.getPrototypeOf(target) as object | null) as T, {
    has: (_, key) => key in target,
    set: (_, key, value) => Reflect.set(target, key, value),
    ownKeys: () => Reflect.ownKeys(target),
    getOwnPropertyDescriptor(_, key) {
      const descriptor = Reflect.getOwnPropertyDescriptor(target, key);
      return descriptor && { ...descriptor, configurable: true };
    },
    get(_, key) {
      const original: unknown = Reflect.get(target, key);
      if (typeof original !== "function") {
        if (typeof key === "string" && key in target) onRead?.(key, original);
        return original;
      }
      if (key === "constructor") return original;
      if (typeof key !== "string" || original === Reflect.get(Object.prototype, key))
        return original.bind(target);
      if (wrappers.get(key)?.original !== original) {
        // Methods run on the target itself: its private fields work, and its calls to itself are its own affair.
        const call = (...args: unknown[]): unknown =>
          interceptor(key, args, () => Reflect.apply(original, target, args), original);
        wrappers.set(key, {
          original,
          wrapper: isAsyncFunction(original) ? async (...args: unknown[]) => call(...args) : call,
        });
      }
      return wrappers.get(key)!.wrapper;
    },
  });
}

export function isAsyncFunction(value: unknown): boolean {
  return Object.prototype.toString.call(value) === "[object AsyncFunction]";
}
