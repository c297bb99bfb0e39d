// Finds the go command, and the module that a test file belongs to.
import { dirname, join } from "node:path";
import { probe } from "../../executor/capabilities.js";
import type { RunContext } from "../../executor/job.js";
import { IMPORTED, type Located, type RunnerKind } from "../../executor/runner.js";
import { nearestHolding } from "../../project/root.js";
import { GoRunner } from "./go-runner.js";

/** The first whose test binaries mark their own lines, so that a test's output is never taken for a result. */
const OLDEST_MINOR = 20;

const toolchains = new WeakMap<RunContext, ReturnType<typeof probe>>();

export const runner: RunnerKind = {
  name: "go test",
  language: "go",
  matchScore: () => IMPORTED,
  async locate(file, context): Promise<Located | string> {
    const module = nearestHolding("go.mod", dirname(join(context.root, file)));
    if (module === undefined) return "this file is in no Go module: run `go mod init` in a folder above it";
    if (!toolchains.has(context))
      toolchains.set(context, probe(["go", "env", "-json", "GOVERSION", "GOFLAGS", "GOENV"], context));
    const { succeeded, output } = await toolchains.get(context)!;
    if (!succeeded)
      return `there is no working go command on PATH: install Go (${output.trim().slice(0, 200)})`;
    const { GOVERSION, ...settings } = JSON.parse(output.slice(output.indexOf("{"))) as Record<
      "GOVERSION" | "GOFLAGS" | "GOENV",
      string
    >;
    const version = /\d\S*/.exec(GOVERSION)?.[0] ?? "an older one";
    if (!(Number(/^1\.(\d+)/.exec(version)?.[1]) >= OLDEST_MINOR))
      return `msdmd runs Go 1.${OLDEST_MINOR} and later, and this machine has ${version}: upgrade it`;
    return { key: `go ${module}`, open: () => new GoRunner(context, { module, version, settings }) };
  },
};
