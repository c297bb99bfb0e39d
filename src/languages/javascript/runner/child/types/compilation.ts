// Has the project's own TypeScript compiler check the project that a test file belongs to.
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { tsconfigChain } from "../../../../../child/javascript/tsconfigs.js";

/** What vitest's `typecheck` settings say. */
export interface CheckerSettings {
  /** The command, such as `tsc` or `vue-tsc`. */
  checker?: string | undefined;
  /** Absolute. */
  tsconfig?: string | undefined;
  /** What the checker printed, where the runner has already started it on `tsconfig` in the folder `root`. */
  printed?: { output: string; root: string } | undefined;
}

export interface CompilerError {
  /** Absolute. Absent for an error in the compiler's options. */
  file?: string;
  line: number;
  column: number;
  code: number;
  message: string;
}

export interface Compilation {
  /** The tsconfigs and every file of the program. */
  inputs: string[];
  errors: CompilerError[];
}

const ERROR = /^(?:(.+)\((\d+),(\d+)\): )?error TS(\d+): (.*(?:\r?\n +.*)*)/gm;
const NO_CHECK = /"noCheck"\s*:\s*true/;
const LONGEST_MS = 600_000;

export class Compiler {
  readonly #runs = new Map<string, Promise<string>>();

  /** The compiler keeps what it learns in `scratch`, which speeds up a warm process's next batch. */
  constructor(readonly scratch: string) {}

  /** A string is why the file's types cannot be checked. */
  async compile(
    file: string,
    { checker = "tsc", tsconfig, printed }: CheckerSettings,
  ): Promise<Compilation | string> {
    const folders = foldersAbove(file);
    const program = folders.map((each) => resolve(each, "node_modules/.bin", checker)).find(existsSync);
    if (!program) return `${checker} is not installed`;
    for (const config of tsconfig ? [tsconfig] : tsconfigsFor(folders)) {
      const files = (await this.#run(program, config, "--listFilesOnly")).split(/\r?\n/);
      if (!files.includes(file)) continue;
      const configs = tsconfigChain(config);
      if (configs.some((each) => NO_CHECK.test(readFileSync(each, "utf8"))))
        return "its tsconfig sets noCheck";
      const info = join(this.scratch, `${Buffer.from(config).toString("base64url").slice(-100)}.tsbuildinfo`);
      const isPrinted = printed && config === (tsconfig ?? join(printed.root, "tsconfig.json"));
      const output = isPrinted
        ? printed.output
        : await this.#run(program, config, "--noEmit", "--incremental", "--tsBuildInfoFile", info);
      return {
        inputs: [...configs, ...files],
        errors: errorsIn(output, isPrinted ? printed.root : dirname(config)),
      };
    }
    return "no tsconfig.json includes this file";
  }

  #run(program: string, config: string, ...flags: string[]): Promise<string> {
    const args = ["--project", config, "--pretty", "false", ...flags];
    const key = JSON.stringify([program, args]);
    const options = { cwd: dirname(config), timeout: LONGEST_MS, maxBuffer: Infinity };
    if (!this.#runs.has(key)) {
      const run = new Promise<string>((settle) =>
        execFile(program, args, options, (failure, stdout, stderr) => {
          // A compiler that crashed has checked nothing, however few errors it printed.
          const hasCrashed = failure && (failure.signal || stderr.trim() || !stdout.includes("error TS"));
          settle(hasCrashed ? `${stdout}\nerror TS0: ${failure.message.replaceAll("\n", "\n  ")}` : stdout);
        }),
      );
      this.#runs.set(key, run);
    }
    return this.#runs.get(key)!;
  }
}

function errorsIn(output: string, cwd: string): CompilerError[] {
  return [...output.matchAll(ERROR)].map(([, file, line, column, code, message]) => ({
    ...(file && { file: resolve(cwd, file) }),
    line: Number(line),
    column: Number(column),
    code: Number(code),
    message: message!,
  }));
}

/** The nearest tsconfig.json, then those beside it, such as tsconfig.test.json, then the same further up. */
function tsconfigsFor(folders: string[]): string[] {
  return folders
    .filter((folder) => existsSync(join(folder, "tsconfig.json")))
    .flatMap((folder) => {
      const others = readdirSync(folder).filter((name) => /^tsconfig\..+\.json$/.test(name));
      return ["tsconfig.json", ...others].map((name) => join(folder, name));
    });
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}
