// The reading list of test frameworks. It runs nothing; runners.ts is the running list.
import type { Framework } from "./framework.js";
import { goTest } from "./go-test/index.js";
import { jest } from "./jest/index.js";
import { mocha } from "./mocha/index.js";
import { nodeTest } from "./node-test/index.js";
import { pytest } from "./pytest/index.js";
import { tap } from "./tap/index.js";
import { unittest } from "./unittest/index.js";
import { vitest } from "./vitest/index.js";

export const FRAMEWORKS: readonly Framework[] = [
  nodeTest,
  tap,
  vitest,
  jest,
  mocha,
  pytest,
  unittest,
  goTest,
];
