// The private parts of node:test. Its public reporters cannot be added beside a command's own, hear of a test only
// after it has blocked, and can neither hold one back nor leave one out. So its class `Test` is watched directly.
import { createHook, executionAsyncResource } from "node:async_hooks";
import type { EventEmitter } from "node:events";
import type { Body } from "../../../child/javascript/testing/adapter.js";

export type NodeTestFailure = Error & { failureType?: string };
export type TestOptions = Record<string, unknown>;

/** The data of the documented event `test:complete`. */
export interface Completion {
  skip?: unknown;
  todo?: unknown;
  expectFailure?: unknown;
  details?: { error?: NodeTestFailure };
}

/** A test, a suite, or the root above them. */
export interface TestNode {
  readonly name: string;
  readonly parent: TestNode | null;
  readonly signal: AbortSignal;
  readonly isTodo?: boolean;
  /** From Node 22 on. */
  readonly entryFile?: string;
}

export interface TestCall {
  parent: TestNode;
  isSuite: boolean;
  title: string;
  options: TestOptions;
  body: Body | undefined;
}

export interface NodeTestListener {
  /** Must call `create`, which runs a suite's callback at once. */
  onRegister(call: TestCall, create: (changes: TestOptions, body?: Body) => TestNode): TestNode;
  /** Gives the hook to register in its place. */
  onHook(owner: TestNode, body: Body): Body;
  /** Comes before the test's `beforeEach` hooks, which wait for it. */
  beforeHooks(signal: AbortSignal): Promise<void> | undefined;
  onComplete(node: TestNode, completion: Completion): void;
  /** A failure that belongs to no test or suite, such as that of the file's `after` hook. */
  onLoneFailure(error: NodeTestFailure): void;
}

interface Test extends TestNode {
  root: Test;
  reporter: EventEmitter;
  hooks: { beforeEach: { fn: unknown }[] };
  createSubtest: (this: Test, factory: { name: string }, ...args: unknown[]) => Test;
  createHook: (this: Test, name: string, body: unknown, options: object) => unknown;
  postRun: (this: Test, ...args: unknown[]) => void;
}

/** Waits for the first `Test`, which is the root, and costs nothing afterwards. */
export function watchNodeTest(
  listener: NodeTestListener,
  finds: (owner: object, members: string[]) => boolean,
): void {
  const watch = (root: object): void => {
    if (finds(root, ["createSubtest", "createHook", "postRun"])) patch(prototypeOfTest(root), listener);
  };
  // Where all files share the runner's process, preloads run inside the root.
  const current = executionAsyncResource();
  if ("createSubtest" in current) return watch(current);
  const hook = createHook({
    init(_id, type, _trigger, resource) {
      if (type !== "Test" || !/^(?:Test|Suite)$/.test(resource.constructor.name)) return;
      hook.disable();
      watch(resource);
    },
  }).enable();
}

function prototypeOfTest(node: object): Test {
  return Object.hasOwn(node, "createSubtest")
    ? (node as Test)
    : prototypeOfTest(Object.getPrototypeOf(node) as object);
}

function patch(prototype: Test, listener: NodeTestListener): void {
  const { createSubtest, createHook: addHook, postRun } = prototype;
  const roots = new WeakSet<Test>();
  const completing: Test[] = [];
  const completedErrors = new WeakSet<NodeTestFailure>();
  const beforeHooks = (context: { signal: AbortSignal }): unknown => listener.beforeHooks(context.signal);

  const listenTo = (root: Test): void => {
    if (roots.has(root)) return;
    roots.add(root);
    addHook.call(root, "beforeEach", beforeHooks, { parent: root, hookType: "beforeEach" });
    root.reporter.on("test:complete", (completion: Completion) => {
      if (completion.details?.error) completedErrors.add(completion.details.error);
      if (completing.length > 0) listener.onComplete(completing.at(-1)!, completion);
    });
    root.reporter.on("test:fail", ({ details }: Completion) => {
      if (details?.error && !completedErrors.has(details.error)) listener.onLoneFailure(details.error);
    });
  };

  prototype.createSubtest = function (factory, ...args) {
    listenTo(this.root);
    // Under any hook a subtest starts later, and Node 20 cancels one that its test does not await.
    if (this.parent && !isSuite(this))
      this.hooks.beforeEach = this.hooks.beforeEach.filter(({ fn }) => fn !== beforeHooks);
    const given = args.slice(0, 3);
    const body = given.find((each): each is Body => typeof each === "function");
    const own = given.find((each) => typeof each === "object" && each !== null);
    const options: TestOptions = { ...own, ...(args[3] as object) };
    const name = options["name"] ?? given[0];
    const title = typeof name === "string" && name ? name : body?.name || "<anonymous>";
    const call = {
      parent: this,
      isSuite: factory.name === "Suite",
      title,
      options,
      body: (options["fn"] as Body | undefined) ?? body,
    };
    return listener.onRegister(call, (changes, fn = call.body) =>
      createSubtest.call(this, factory, title, {}, undefined, { ...options, ...changes, fn }),
    ) as Test;
  };
  prototype.createHook = function (name, body, options) {
    listenTo(this.root);
    return addHook.call(
      this,
      name,
      typeof body === "function" ? listener.onHook(this, body as Body) : body,
      options,
    );
  };
  prototype.postRun = function (...args) {
    completing.push(this);
    try {
      postRun.apply(this, args);
    } finally {
      completing.pop();
    }
  };
}

export function isSuite(node: TestNode): boolean {
  return node.constructor.name === "Suite";
}

/** The node and those around it, outermost first, without the root. */
export function lineageOf(node: TestNode): TestNode[] {
  return node.parent ? [...lineageOf(node.parent), node] : [];
}

/** Node 20 reports a test that a filter leaves out as skipped, in these words. Later versions do not report it. */
export function isFilteredOut({ skip }: Completion): boolean {
  return skip === "test name does not match pattern" || skip === "'only' option not set";
}
