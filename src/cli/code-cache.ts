// Runs a bundle from the bytecode that the build kept for it, which spares V8 parsing it at every start.
import type { Script } from "node:vm";

// An `import` would also run these modules' lazy getters, which load much of the rest of Node.
const { readFileSync, writeFileSync } = process.getBuiltinModule("fs");
const { crc32 } = process.getBuiltinModule("zlib");

const SEAL_BYTES = 4;

const loaded = new Map<string, { source: Buffer; script: Script; module: { exports: unknown } }>();

/** Like `require`. The bundles that it requires by a relative name are loaded the same way. */
export function loadBundle(url: URL): unknown {
  if (loaded.has(url.href)) return loaded.get(url.href)!.module.exports;
  const source = readFileSync(url);
  const script = new (process.getBuiltinModule("vm").Script)(
    `(function (module, require, __filename, __dirname, BUNDLE_URL) {${source.toString()}\n})`,
    { filename: url.href, cachedData: bytecodeOf(url, source) },
  );
  const module = { exports: {} };
  loaded.set(url.href, { source, script, module });
  const require = (name: string): unknown =>
    name.startsWith("./")
      ? loadBundle(new URL(name, url))
      : (process.getBuiltinModule(name) ?? process.getBuiltinModule("module").createRequire(url)(name));
  const filename = process.getBuiltinModule("url").fileURLToPath(url);
  const folder = process.getBuiltinModule("path").dirname(filename);
  (script.runInThisContext() as (...args: unknown[]) => void)(module, require, filename, folder, url.href);
  return module.exports;
}

/** For the build, once the bundles have done some typical work: V8 compiles a function when it is first called. */
export function saveBytecode(): void {
  for (const [href, { source, script }] of loaded) {
    const bytecode = script.createCachedData();
    writeFileSync(new URL(`${href}.v8`), Buffer.concat([sealOf(source, bytecode), bytecode]));
  }
}

function bytecodeOf(url: URL, source: Buffer): Buffer | undefined {
  try {
    const saved = readFileSync(new URL(`${url.href}.v8`));
    const bytecode = saved.subarray(SEAL_BYTES);
    return sealOf(source, bytecode).equals(saved.subarray(0, SEAL_BYTES)) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

/** V8 itself compares little more than the source's length, and trusts the bytecode to be whole. */
function sealOf(source: Buffer, bytecode: Buffer): Buffer {
  const engine = [process.version, process.versions.v8, process.platform, process.arch].join();
  const seal = Buffer.alloc(SEAL_BYTES);
  seal.writeUInt32LE(crc32(bytecode, crc32(source, crc32(engine))));
  return seal;
}
