// Reports which of the project's files a check reads, lists and writes, and whether it starts anything unseen.
import fs from "node:fs";
import Module, { syncBuiltinESMExports } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { ChildMessage } from "../../model/protocol.js";

type How = "read" | "listed" | "written";
type Callable = (...args: unknown[]) => unknown;

const USES: Record<string, How[]> = {
  readFile: ["read"],
  createReadStream: ["read"],
  openAsBlob: ["read"],
  exists: ["read"],
  access: ["read"],
  stat: ["read"],
  lstat: ["read"],
  readlink: ["read"],
  readdir: ["listed"],
  opendir: ["listed"],
  copyFile: ["read", "written"],
  rename: ["read", "written"],
  writeFile: ["written"],
  appendFile: ["written"],
  createWriteStream: ["written"],
};

export function observe(
  root: string,
  send: (message: ChildMessage) => void,
  isIgnored: (message: ChildMessage) => boolean = () => false,
): void {
  const seen = new Set<string>();
  const once = (key: string, message: ChildMessage): void => {
    if (seen.has(key) || isIgnored(message)) return;
    seen.add(key);
    send(message);
  };
  const everything = (): void => once("everything", { type: "observed", how: "everything" });
  const pathOf = (target: unknown): string | undefined => {
    const isUrl = target instanceof URL && target.protocol === "file:";
    if (!isUrl && typeof target !== "string" && !Buffer.isBuffer(target)) return undefined;
    const path = resolve(isUrl ? fileURLToPath(target) : String(target));
    return (path === root || path.startsWith(`${root}/`)) && !path.includes("/node_modules/", root.length)
      ? path
      : undefined;
  };
  const note = (how: How, target: unknown): void => {
    const path = pathOf(target);
    if (path !== undefined) once(`${how} ${path}`, { type: "observed", how, path });
  };

  const onFs = (name: string, listener: (args: unknown[]) => void): void => {
    before(fs, name, listener);
    before(fs, `${name}Sync`, listener);
    before(fs.promises, name, listener);
  };
  for (const [name, uses] of Object.entries(USES)) {
    onFs(name, (args) => {
      uses.forEach((how, at) => note(how, args[at]));
      if ((args[1] as { recursive?: boolean } | undefined)?.recursive && pathOf(args[0])) everything();
    });
  }
  onFs("open", ([path, flags]) =>
    note(
      /^[wa]/.test(String(flags)) || (typeof flags === "number" && flags & fs.constants.O_WRONLY)
        ? "written"
        : "read",
      path,
    ),
  );
  for (const name of ["cp", "symlink"]) onFs(name, ([source]) => pathOf(source) && everything());
  onFs("glob", everything);

  const childProcess = process.getBuiltinModule("node:child_process");
  before(childProcess.ChildProcess.prototype, "spawn", everything);
  for (const name of ["spawnSync", "execSync", "execFileSync"]) before(childProcess, name, everything);
  // Native code and other threads read without being seen.
  before(
    process,
    "dlopen",
    ([, addon]) => !/[\\/]@?(?:rollup|rolldown|swc|oxc|unrs)/.test(String(addon)) && everything(),
  );
  before(Module, "_load", ([name]) => name === "node:sqlite" && everything());
  process.on("worker", everything);
  syncBuiltinESMExports();
}

/** A proxy keeps the function's own properties, such as the form that `promisify` uses. */
function before(owner: object, name: string, listener: (args: unknown[]) => unknown): void {
  const original: unknown = Reflect.get(owner, name);
  if (typeof original !== "function") return;
  const apply = (target: Callable, self: unknown, args: unknown[]): unknown => {
    listener(args);
    return Reflect.apply(target, self, args);
  };
  Reflect.set(owner, name, new Proxy(original as Callable, { apply }));
}
