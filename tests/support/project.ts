// Builds throwaway projects and drives the built CLI over them.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(CHECKOUT, "dist/cli.cjs");

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "msdmd-test-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

type Files = Record<string, string | Uint8Array>;
type Options = { env?: Record<string, string | undefined>; cwd?: string; input?: string };

/** A user's environment: none of the test runner's instrumentation, and no CI's or developer's git settings. */
export function userEnvironment(extra: Options["env"] = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !/^(CI$|_?TAP|NODE_OPTIONS|NODE_TEST|NODE_V8|NODE_EXTRA_CA|GIT_|GITHUB_|npm_|FORCE_COLOR)/.test(name),
  );
  return {
    ...Object.fromEntries(inherited),
    XDG_CACHE_HOME: join(scratch, "cache"),
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_AUTHOR_NAME: "test",
    GIT_AUTHOR_EMAIL: "test@example.invalid",
    GIT_COMMITTER_NAME: "test",
    GIT_COMMITTER_EMAIL: "test@example.invalid",
    ...extra,
  };
}

export class Project {
  readonly root = mkdtempSync(join(scratch, "project-"));

  constructor(files: Files = {}) {
    this.write(files);
  }

  /** A copy of a folder of this checkout, such as `examples/shop`. */
  static copyOf(folder: string) {
    const project = new Project();
    cpSync(join(CHECKOUT, folder), project.root, {
      recursive: true,
      filter: (path) => !path.endsWith(".msdmd"),
    });
    return project;
  }

  path(file: string) {
    return join(this.root, file);
  }

  write(files: Files) {
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), content);
    }
    return this;
  }

  /** Makes packages of this checkout, or "msdmd" itself, look installed. */
  install(...packages: string[]) {
    for (const name of packages) {
      const link = this.path(join("node_modules", name));
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(name === "msdmd" ? CHECKOUT : join(CHECKOUT, "node_modules", name), link);
    }
    return this;
  }

  git(...args: string[]) {
    return execFileSync("git", args, {
      cwd: this.root,
      env: userEnvironment(),
      encoding: "utf8",
      stdio: "pipe",
    });
  }

  msdmd(args: string[], { env, cwd = this.root, input }: Options = {}) {
    const options = { cwd, env: userEnvironment(env), input, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], options);
    return { status, stdout, stderr };
  }

  /** The command's JSON output, with its exit code as `status`. */
  json(args: string[], options?: Options) {
    const end = args.includes("--") ? args.indexOf("--") : args.length;
    const { status, stdout, stderr } = this.msdmd(args.toSpliced(end, 0, "--format", "json"), options);
    if (!stdout) throw new Error(`msdmd ${args.join(" ")} exited ${status} with no output: ${stderr}`);
    return { ...JSON.parse(stdout), status };
  }

  /** For tests that signal msdmd or run two at once. */
  start(args: string[], { env, cwd = this.root }: Options = {}) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd, env: userEnvironment(env) });
    const output = { stdout: "", stderr: "" };
    child.stdout.on("data", (chunk) => (output.stdout += chunk));
    child.stderr.on("data", (chunk) => (output.stderr += chunk));
    const finished = new Promise<{ status: number | null; signal: string | null } & typeof output>(
      (resolve) => child.on("close", (status, signal) => resolve({ status, signal, ...output })),
    );
    return { child, finished };
  }
}
