// The part of mocha's documented API that the adapter uses.
import type { EventEmitter } from "node:events";
import type { Body } from "../../../child/javascript/testing/adapter.js";

export type MochaError = Error & { code?: string; uncaught?: boolean };

export interface Runnable {
  type?: "test" | "hook";
  title: string;
  file?: string;
  fn?: Body | null;
  parent?: MochaSuite;
  titlePath(): string[];
  timeout(milliseconds: number): unknown;
}

export interface MochaSuite {
  root: boolean;
  file?: string;
  parent?: MochaSuite;
  tests: Runnable[];
  suites: MochaSuite[];
  titlePath(): string[];
  addTest: (this: MochaSuite, test: Runnable) => unknown;
  beforeEach(body: (this: { timeout(milliseconds: number): void }) => unknown): unknown;
  bail(bails: boolean): unknown;
}

export interface MochaRunner extends EventEmitter {
  run: (this: MochaRunner, ...args: unknown[]) => unknown;
}

export interface Mocha {
  files: string[];
  suite: MochaSuite;
  options: Record<string, unknown>;
  loadFilesAsync: (this: Mocha, ...args: unknown[]) => Promise<void>;
  run: (this: Mocha, ...args: unknown[]) => MochaRunner;
}

export interface MochaModule {
  prototype: Mocha;
  Suite: { prototype: MochaSuite; new (title: string): MochaSuite };
  Runner: { prototype: MochaRunner };
  Test: new (title: string, body: Body) => Runnable;
}
