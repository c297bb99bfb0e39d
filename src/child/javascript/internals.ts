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

/** Node queues what a pipe cannot take yet, so a noisy check would fill memory, and lose its last words if killed. */
export function blockOnOutput(): void {
  for (const name of ["stdout", "stderr"] as const) {
    const { get: open, ...rest } = Object.getOwnPropertyDescriptor(process, name)!;
    const get = (): unknown => {
      const stream = open!.call(process) as { _handle?: { setBlocking?(blocking: boolean): void } };
      stream._handle?.setBlocking?.(true);
      return stream;
    };
    Object.defineProperty(process, name, { ...rest, get });
  }
}

/** Compiles CommonJS as Node's own loader does, which alone applies a source map. Gives the module's exports. */
export function compileCommonJs(source: string, path: string): unknown {
  const module = new Module(path) as Module & {
    _compile(source: string, path: string, format: string): void;
  };
  module._compile(source, path, "commonjs");
  return module.exports;
}
