// The private parts of Node that every JavaScript child leans on. Node 20 has no public hook for `require`.
import Module from "node:module";

interface Requirer {
  filename?: string | null;
}

const loader = Module as unknown as {
  _resolveFilename(specifier: string, parent: Requirer | undefined, ...rest: unknown[]): string;
};

/** Stands around the resolution of each `require` that a file makes. */
export function aroundRequireResolution(
  around: (specifier: string, importer: string, next: (specifier: string) => string) => string,
): void {
  const { _resolveFilename: original } = loader;
  loader._resolveFilename = function (specifier, parent, ...rest) {
    const next = (wanted: string): string => original.call(this, wanted, parent, ...rest);
    return parent?.filename ? around(specifier, parent.filename, next) : next(specifier);
  };
}

export function hasLoadedBuiltin(name: string): boolean {
  return (Reflect.get(process, "moduleLoadList") as string[]).includes(`NativeModule ${name}`);
}
