// Reports which of the project's files a check reads, lists and writes, and whether it starts anything unseen.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Observation, STAMPS } from "../../model/protocol/observation.js";
import { type AnyFunction, isProjectFile } from "./callers.js";
import { candidatesFor, isRelative } from "./candidates.js";
import { aroundRequireResolution, hasLoadedBuiltin } from "./internals.js";
import { observeThreads } from "./threads.js";

type How = "read" | "listed" | "written";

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

export interface InputObserver {
  readonly top: string;
  /** Reports a path or a file URL, if it is the project's. */
  note(how: How, target: unknown): void;
  /** Like `note`, for a file that turns out to have been read some time ago. */
  noteEarlierRead(target: unknown): void;
  /** The paths reported as read so far. */
  read(): string[];
  /** From here on, all is reported afresh. */
  forget(): void;
}

// Taken now, before they are watched or mocked.
const { existsSync, statSync } = fs;
const { timeOrigin } = performance;
const { native: realpath } = fs.realpathSync;

/** `top` is the top of the repository, so that sibling and workspace packages are seen too. */
export function observe(
  top: string,
  send: (message: Observation) => void,
  isIgnored: (message: Observation) => boolean = () => false,
): InputObserver {
  const seen = new Map<string, number | undefined>();
  /** A file is reported again if it has changed since it was last read. */
  const once = (key: string, message: Observation): void => {
    const stamp = message.how === "read" ? message.changedAt : undefined;
    if ((seen.has(key) && seen.get(key) === stamp) || isIgnored(message)) return;
    seen.set(key, stamp);
    send(message);
  };
  const everything = (): void => once("everything", { type: "observed", how: "everything" });
  const pathOf = (target: unknown): string | undefined => {
    const isUrl = target instanceof URL && target.protocol === "file:";
    if (!isUrl && typeof target !== "string" && !Buffer.isBuffer(target)) return undefined;
    const path = resolve(isUrl ? fileURLToPath(target) : String(target));
    const real = path.includes("/node_modules/") ? throughLinks(path) : path;
    return isProjectFile(top, real) ? real : undefined;
  };
  const note = (how: How, target: unknown): void => {
    const path = pathOf(target);
    if (path === undefined) return;
    once(`${how} ${path}`, {
      type: "observed",
      how,
      path,
      ...(how === "read" && { changedAt: stampOf(path) }),
    });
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
  before(process, "loadEnvFile", ([path]) => note("read", path ?? ".env"));
  aroundRequireResolution((specifier, importer, next) => {
    try {
      return next(specifier);
    } catch (error) {
      if (isRelative(specifier) && isProjectFile(top, importer))
        for (const path of candidatesFor(resolve(dirname(importer), specifier))) note("read", path);
      throw error;
    }
  });
  // SQLite opens its files natively.
  process.on("exit", () => hasLoadedBuiltin("sqlite") && everything());
  observeThreads(everything);
  syncBuiltinESMExports();
  return {
    top,
    note,
    noteEarlierRead(target) {
      const path = pathOf(target);
      if (path !== undefined && !seen.has(`read ${path}`)) once(`read ${path}`, earlierRead(path));
    },
    read: () => [...seen.keys()].flatMap((key) => (key.startsWith("read ") ? key.slice("read ".length) : [])),
    forget: () => seen.clear(),
  };
}

/** How a file stands as it is read, by which msdmd tells a later change from an earlier one. */
export function stampOf(path: string): number {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return !stats ? STAMPS.absent : stats.isDirectory() ? STAMPS.folder : stats.ctimeMs;
  } catch {
    // A part of the path is no folder.
    return STAMPS.absent;
  }
}

/** For a file that this process is found to have read at some earlier time. */
export function earlierRead(path: string): Observation {
  const stamp = stampOf(path);
  return { type: "observed", how: "read", path, changedAt: stamp > timeOrigin ? STAMPS.unknown : stamp };
}

const realFolders = new Map<string, string>();

/** A workspace package is a link in node_modules. The path need not exist. */
function throughLinks(path: string): string {
  const folder = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? path;
  if (!realFolders.has(folder)) realFolders.set(folder, existsSync(folder) ? realpath(folder) : folder);
  return realFolders.get(folder)! + path.slice(folder.length);
}

/** A proxy keeps the function's own properties, such as the form that `promisify` uses. */
function before(owner: object, name: string, listener: (args: unknown[]) => unknown): void {
  const original: unknown = Reflect.get(owner, name);
  if (typeof original !== "function") return;
  const apply = (target: AnyFunction, self: unknown, args: unknown[]): unknown => {
    listener(args);
    return Reflect.apply(target, self, args);
  };
  Reflect.set(owner, name, new Proxy(original as AnyFunction, { apply }));
}
