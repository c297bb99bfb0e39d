// The running list of test frameworks. Whoever makes an executor hands it over; the audit never loads it.
import type { RunnerKind } from "../executor/runner.js";
import { runner as ava } from "./ava/runner.js";
import { runner as bun } from "./bun/runner.js";
import { runner as deno } from "./deno/runner.js";
import { runner as goTest } from "./go-test/runner.js";
import { runner as jest } from "./jest/runner.js";
import { runner as mocha } from "./mocha/runner.js";
import { runner as nodeTest } from "./node-test/runner.js";
import { runner as playwright } from "./playwright/runner.js";
import { runner as pytest } from "./pytest/runner.js";
import { runner as tap } from "./tap/runner.js";
import { runner as unittest } from "./unittest/runner.js";
import { runners as unserved } from "./unserved/runner.js";
import { runner as vitest } from "./vitest/runner.js";

export const RUNNERS: readonly RunnerKind[] = [
  nodeTest,
  tap,
  vitest,
  jest,
  mocha,
  ava,
  playwright,
  bun,
  deno,
  pytest,
  unittest,
  goTest,
  ...unserved,
];
