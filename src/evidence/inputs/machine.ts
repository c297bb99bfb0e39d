// The inputs that belong to a machine and not to the files: the runtime's version, and environment variables.
import { createHmac, randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LANGUAGES, languageOf } from "../../languages/index.js";
import type { Config } from "../../model/config.js";
import { type InputKey, splitKey } from "../receipts/receipt.js";
import { STATE_FOLDER, stateFolder } from "../state-folder.js";

// === CONTRACTS ===
// id: changed_variable_runs_the_check_again
//   given: a passed check that read an environment variable, which then gets another value
//   then: run --changed runs it again, status still counts it, and the receipt holds neither value
//   class: evidence
// === END CONTRACTS ===

const KEY_FILE = "key";
const HASH_LENGTH = 22;
/** It equals no hash, so the check runs again. */
const NO_KEY = "no key";

export function isMachineInput(key: InputKey): boolean {
  return key.startsWith("runtime:") || key.startsWith("variable:");
}

export class Machine {
  readonly #versions = new Map<string, string | undefined>();
  #key: Buffer | undefined;

  constructor(
    readonly root: string,
    readonly config: Config,
  ) {}

  /** What a result of a check in one of these files depends on. `versions` are those that its job saw. */
  record(files: string[], variables: string[], versions: Record<string, string>): Record<InputKey, string> {
    const runtimes = new Set(files.flatMap((file) => languageOf(file)?.host?.runtimeName ?? []));
    if (variables.length > 0 && !this.#readKey()) this.#makeKey();
    return Object.fromEntries([
      ...[...runtimes].map((name) => [`runtime:${name}`, minorOf(versions[name] ?? this.#versionOf(name))]),
      ...variables.map((name) => [`variable:${name}`, this.valueOf(`variable:${name}`) ?? NO_KEY]),
    ]) as Record<InputKey, string>;
  }

  /** Undefined for a variable where the key is missing. */
  valueOf(key: InputKey): string | undefined {
    const [kind, name] = splitKey(key);
    if (kind === "runtime") return minorOf(this.#versionOf(name));
    // A plain hash of a short value could be guessed from a receipt, which travels as a CI artifact. The key stays here.
    const secret = this.#readKey();
    const value = JSON.stringify([name, process.env[name] ?? null]);
    return secret && createHmac("sha256", secret).update(value).digest("base64url").slice(0, HASH_LENGTH);
  }

  #versionOf(name: string): string | undefined {
    if (!this.#versions.has(name))
      this.#versions.set(
        name,
        LANGUAGES.find(({ host }) => host?.runtimeName === name)?.host?.version(this.root, this.config),
      );
    return this.#versions.get(name);
  }

  #readKey(): Buffer | undefined {
    try {
      this.#key ??= readFileSync(join(this.root, STATE_FOLDER, KEY_FILE));
    } catch {
      // Receipts from another machine come without it.
    }
    return this.#key?.length ? this.#key : (this.#key = undefined);
  }

  #makeKey(): void {
    try {
      writeFileSync(join(stateFolder(this.root, "."), KEY_FILE), randomBytes(32).toString("hex"), {
        mode: 0o600,
      });
    } catch {
      // Then the receipt cannot be written either, and the run says so.
    }
  }
}

function minorOf(version: string | undefined): string {
  return /\d+\.\d+/.exec(version ?? "")?.[0] ?? "none";
}
