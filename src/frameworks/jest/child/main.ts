// Runs one file at a time through the project's jest, in this process, with its configuration left as it is.
import fs from "node:fs";
import type { Link } from "../../../child/javascript/runner/link.js";
import { serve, type Service } from "../../../child/javascript/runner/serve.js";
import type { ErrorReason } from "../../../model/outcome.js";
import { forgetCompiled, jestPackages, type RunCli } from "./internals.js";
import { JestPlugIn } from "./plug-in.js";

const OPTIONS = {
  runTestsByPath: true,
  runInBand: true,
  passWithNoTests: true,
  // A snapshot that is missing fails, and none is written.
  ci: true,
  // The deadline is msdmd's.
  testTimeout: 2 ** 31 - 1,
  // Console output goes straight to the log, where it survives a kill.
  verbose: true,
  reporters: ["summary"],
  testResultsProcessor: "",
  collectCoverage: false,
  onlyChanged: false,
  onlyFailures: false,
  notify: false,
  watch: false,
  watchAll: false,
  watchman: false,
  bail: 0,
};

export function main(): Promise<void> {
  process.env["NODE_ENV"] ??= "test";
  return serve(open);
}

async function open(link: Link): Promise<Service> {
  // jest takes its own copy of `fs` as it loads.
  appendExposure(link);
  const plugIn = new JestPlugIn(link, jestPackages(link.request.runner));
  const { runCLI } = plugIn.inputs.unobserved(() => plugIn.packages("@jest/core") as { runCLI: RunCli });
  plugIn.followProjects((project) => plugIn.hasRun && forgetCompiled(plugIn.packages, project));
  const isAsFound = watchBuiltins();
  const refuse = (reason: ErrorReason, message: string): void =>
    link.send({ type: "refused", file: link.request.file, outcome: { status: "ERROR", reason, message } });

  return {
    async run() {
      const { file, config, cache } = link.request;
      plugIn.opened.delete(file);
      const options = { ...OPTIONS, _: [file], cacheDirectory: cache, ...(config && { config }) };
      const { results } = await runCLI(options, [process.cwd()]);
      plugIn.conclude(results);
      if (results.testResults.length === 0)
        refuse(
          "not-run",
          "jest's configuration leaves this file out: see its testMatch, roots and ignore patterns",
        );
      else if (!plugIn.opened.has(file) && !results.testResults.some(({ testExecError }) => testExecError))
        refuse("unsupported", "msdmd needs jest's default runner and testRunner, jest-circus");
      return results.success;
    },
    // A transformer may keep a file's text, with or without the appended line.
    canStay: () => !link.hasLeftovers && !link.request.exposure && isAsFound(),
    refresh: () => !link.request.exposure && plugIn.shared.renew(link.request.changed) !== undefined,
    async close() {},
  };
}

/** The text is changed as jest reads it, so it goes through the project's transformer like the rest. */
function appendExposure(link: Link): void {
  const { file, exposure } = link.request;
  if (!exposure) return;
  // ts-jest checks types, which the appended line has none of.
  const addition = `\n// @ts-ignore${exposure}`;
  fs.readFileSync = new Proxy(fs.readFileSync, {
    apply(read, self, args: unknown[]): unknown {
      const content: unknown = Reflect.apply(read, self, args);
      if (args[0] !== file || link.isTesting) return content;
      return typeof content === "string" ? content + addition : Buffer.from(String(content) + addition);
    },
  });
}

/** Each run shares Node's own modules, on which a test may leave a spy. That is a function of the test's realm. */
function watchBuiltins(): () => boolean {
  const modules = [
    "fs",
    "fs/promises",
    "os",
    "path",
    "child_process",
    "crypto",
    "http",
    "https",
    "net",
    "util",
  ];
  const hasSpy = (name: string): boolean =>
    Object.values(Object.getOwnPropertyDescriptors(process.getBuiltinModule(name))).some(
      ({ value }) => typeof value === "function" && !(value instanceof Function),
    );
  const cwd = process.cwd();
  return () => process.cwd() === cwd && !modules.some(hasSpy);
}
