// Reports the project files that a runner's process depends on, and leaves out the runner's own housekeeping.
import { readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { ChildMessage } from "../../../model/protocol.js";
import { observe } from "../observe.js";
import type { Link } from "./link.js";

/** Vite compiles its configuration into a file that it then removes. */
const PASSING_FILE = /\.timestamp-\d+-\w+\.[cm]?js$/;

export class Inputs {
  readonly #folders = new Set<string>();
  readonly #tsconfigs = new Set<string>();
  #pauses = 0;

  constructor(readonly link: Link) {
    observe(
      link.request.root,
      (message) => this.#report(message),
      (message) => this.#pauses > 0 || isSearchForWorkspace(message),
    );
  }

  /** Nothing is observed until `work` has returned, or its promise has settled. */
  unobserved<Result>(work: () => Result): Result {
    this.#pauses++;
    let result: Result | undefined;
    try {
      return (result = work());
    } finally {
      const resume = (): void => void this.#pauses--;
      if (result instanceof Promise) result.then(resume, resume);
      else resume();
    }
  }

  note(how: "read" | "listed", path: string): void {
    this.#report({ type: "observed", how, path });
  }

  /** What Node's own loader read, which in later versions bypasses `fs`. */
  noteLoadedScripts(): void {
    if (!process.features.inspector) return this.link.send({ type: "observed", how: "everything" });
    const session = new (process.getBuiltinModule("node:inspector").Session)();
    const urls: string[] = [];
    session.connect();
    session.on("Debugger.scriptParsed", ({ params }) => urls.push(params.url));
    session.post("Debugger.enable");
    session.disconnect();
    for (const url of urls) if (url.startsWith("file:///")) this.note("read", fileURLToPath(url));
  }

  #report(message: ChildMessage): void {
    if (message.type !== "observed" || !("path" in message)) return this.link.send(message);
    if (!this.#isOwn(message.path) || PASSING_FILE.test(message.path)) return;
    this.link.send(message);
    if (message.how === "read" && /\.[cm]?[jt]sx?$/.test(message.path))
      this.unobserved(() => this.#noteTsconfigs(dirname(message.path)));
  }

  /** Native compilers and resolvers read them unseen, and one can extend a file of another workspace package. */
  #noteTsconfigs(folder: string): void {
    if (!this.#isOwn(folder) || this.#folders.has(folder)) return;
    this.#folders.add(folder);
    this.#followTsconfig(join(folder, "tsconfig.json"));
    this.#noteTsconfigs(dirname(folder));
  }

  /** Takes every string in it that names a JSON file for one that it extends or refers to. */
  #followTsconfig(path: string): void {
    if (this.#tsconfigs.has(path)) return;
    this.#tsconfigs.add(path);
    const text = attempt(() => readFileSync(path, "utf8"));
    if (text === undefined) return;
    this.note("read", path);
    for (const [, name] of text.matchAll(/"([^"\n]*\/[^"\n*]*)"/g)) {
      for (const each of [name!, `${name}.json`, `${name}/tsconfig.json`].filter((it) =>
        it.endsWith(".json"),
      )) {
        const found = attempt(() =>
          each.startsWith(".")
            ? realpathSync(resolve(dirname(path), each))
            : createRequire(path).resolve(each),
        );
        if (found && this.#isOwn(found)) this.#followTsconfig(found);
      }
    }
  }

  #isOwn(path: string): boolean {
    const { root } = this.link.request;
    return `${path}/`.startsWith(`${root}/`) && !path.includes("/node_modules/", root.length);
  }
}

/** vitest 3 lists its root to find a workspace file. Receipts notice a new one without depending on every name there. */
function isSearchForWorkspace(message: ChildMessage): boolean {
  const isListing = message.type === "observed" && message.how === "listed";
  return isListing && String(new Error().stack).includes(".resolveWorkspaceConfigPath ");
}

function attempt(look: () => string): string | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
