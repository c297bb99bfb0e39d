// Runs msdmd and Stryker over fresh copies of the specimen, and reads the report format that they share.
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CHECKOUT, CLI } from "../speed/row.js";

export const MODULE = "src/versions.js";
const TESTS = "tests/versions.test.js";
const STRYKER = ["@stryker-mutator/core@9.6.1", "@stryker-mutator/tap-runner@9.6.1"];
const STRYKER_HOME = join(CHECKOUT, ".tools/stryker");
const { NODE_EXTRA_CA_CERTS: _certificates, NODE_OPTIONS: _options, ...ENVIRONMENT } = process.env;

export interface ReportedMutant {
  status: string;
  replacement: string;
  location: Record<"start" | "end", { line: number; column: number }>;
}

export interface Measurement {
  source: string;
  mutants: ReportedMutant[];
  seconds: number;
}

export function runMsdmd(workers: number): Measurement {
  const args = ["mutate", "--jobs", String(workers), "--export", "report.json"];
  return inSpecimen((root) => measure(root, CLI, args));
}

/** Its runner for node:test, with per-test coverage, and its defaults otherwise. */
export function runStryker(workers: number): Measurement {
  if (!existsSync(join(STRYKER_HOME, "node_modules/@stryker-mutator/tap-runner"))) {
    mkdirSync(STRYKER_HOME, { recursive: true });
    execFileSync("npm", ["install", "--prefix", STRYKER_HOME, "--no-audit", "--no-fund", ...STRYKER], {
      stdio: "inherit",
    });
  }
  return inSpecimen((root) => {
    const options = {
      testRunner: "tap",
      tap: { testFiles: [TESTS], nodeArgs: ["--test-reporter=tap"] },
      mutate: [MODULE],
      coverageAnalysis: "perTest",
      concurrency: workers,
      reporters: ["json"],
      jsonReporter: { fileName: "report.json" },
    };
    writeFileSync(join(root, "stryker.config.json"), JSON.stringify(options));
    symlinkSync(join(STRYKER_HOME, "node_modules"), join(root, "node_modules"));
    return measure(root, join(root, "node_modules/.bin/stryker"), ["run"]);
  });
}

/** What plain Node makes of the tests, with this as the module. */
export function runPlainly(source: string): "passes" | "fails an assertion" | "throws" | "never ends" {
  return inSpecimen((root) => {
    writeFileSync(join(root, MODULE), source);
    const options = {
      cwd: root,
      env: ENVIRONMENT,
      encoding: "utf8",
      timeout: 10_000,
      killSignal: "SIGKILL",
    } as const;
    const { status, stdout } = spawnSync(process.execPath, ["--test-reporter=tap", TESTS], options);
    if (status === null) return "never ends";
    if (status === 0) return "passes";
    return stdout.includes("ERR_ASSERTION") ? "fails an assertion" : "throws";
  });
}

function measure(root: string, program: string, args: string[]): Measurement {
  const startedAt = performance.now();
  execFileSync(process.execPath, [program, ...args], {
    cwd: root,
    env: { ...ENVIRONMENT, MSDMD_NO_CACHE: "1" },
  });
  const seconds = (performance.now() - startedAt) / 1000;
  const { files } = JSON.parse(readFileSync(join(root, "report.json"), "utf8")) as {
    files: Record<string, Measurement>;
  };
  return { ...files[MODULE]!, seconds };
}

function inSpecimen<Result>(work: (root: string) => Result): Result {
  const root = mkdtempSync(join(tmpdir(), "msdmd-bench-"));
  try {
    cpSync(join(CHECKOUT, "bench/mutation/specimen"), root, { recursive: true });
    return work(root);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
