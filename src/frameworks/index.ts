// The reading list of test frameworks. It runs nothing; runners.ts is the running list.
import { ava } from "./ava/index.js";
import { bun } from "./bun/index.js";
import { deno } from "./deno/index.js";
import type { Framework } from "./framework.js";
import { goTest } from "./go-test/index.js";
import { jest } from "./jest/index.js";
import { mocha } from "./mocha/index.js";
import { nodeTest } from "./node-test/index.js";
import { playwright } from "./playwright/index.js";
import { pytest } from "./pytest/index.js";
import { tap } from "./tap/index.js";
import { unittest } from "./unittest/index.js";
import { unserved } from "./unserved/index.js";
import { vitest } from "./vitest/index.js";

export const FRAMEWORKS: readonly Framework[] = [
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

export const SERVED_NAMES = FRAMEWORKS.flatMap(({ name, whyUnserved }) => (whyUnserved ? [] : name));
