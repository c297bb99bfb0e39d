// Runs the selected tests through the real node:test, and keeps the file's other tests from registering.
import { AsyncLocalStorage } from "node:async_hooks";
import { request } from "../../../child/javascript/channel.js";
import { expectTest } from "./events.js";
import {
  type Body,
  end,
  type FilteredFramework,
  noteRegisteredReturn,
  registrationOf,
  select,
  selectWithin,
  skipped,
  start,
} from "../../../child/javascript/selection.js";

type NodeTest = Body &
  Record<string, Body> & { snapshot?: { setResolveSnapshotPath(resolve: () => string): void } };

interface Suite {
  path: string[];
  parent?: Suite;
  hasSelected: boolean;
}

const HOOKS = ["before", "after", "beforeEach", "afterEach"];

export function filterNodeTest(real: NodeTest): FilteredFramework {
  const root: Suite = { path: [], hasSelected: true };
  /** Inside a running test, `test()` makes a subtest, which belongs to it. */
  const place = new AsyncLocalStorage<Suite | "test">();
  real.snapshot?.setResolveSnapshotPath(() => `${request.file}.snapshot`);

  function register(keys: number[], title: string, options: object, body: Body, suite: Suite): unknown {
    for (let each: Suite | undefined = suite; each; each = each.parent) each.hasSelected = true;
    const expected = expectTest([...suite.path, title], keys);
    // A proxy keeps the body's `length`, by which node:test knows a callback.
    const apply = (target: Body, self: unknown, args: unknown[]): unknown => {
      expected.hasStarted = true;
      start(keys);
      const value = place.run("test", () => Reflect.apply(target, self, args));
      noteRegisteredReturn(keys, value);
      return value;
    };
    return real(title, options, new Proxy(body, { apply }));
  }

  const test = (modifier: object, ...args: unknown[]): unknown => {
    const suite = place.getStore() ?? root;
    const { title, options, body } = registrationOf(args);
    if (suite === "test") return real(title, { ...options, ...modifier }, body);
    const keys = select(title, body);
    const { skip, todo } = { ...options, ...modifier };
    if (keys.length === 0) return Promise.resolve();
    if (body && !skip && !todo)
      return register(keys, String(title), { ...options, ...modifier }, body, suite);
    return Promise.resolve(end(keys, skipped(skip || todo || (body ? "" : "the test has no body"))));
  };

  const describe = (modifier: object, ...args: unknown[]): unknown => {
    const parent = place.getStore() ?? root;
    const { title, options, body } = registrationOf(args);
    if (parent === "test") return real["describe"]!(title, { ...options, ...modifier }, body);
    const { skip, todo } = { ...options, ...modifier };
    if (skip || todo)
      return Promise.resolve(end(selectWithin(parent.path.length, title), skipped(skip || todo)));
    const suite: Suite = { path: [...parent.path, String(title)], parent, hasSelected: false };
    return real["describe"]!(title, options, function (this: unknown, ...context: unknown[]) {
      return place.run(suite, () => body?.apply(this, context));
    });
  };

  /** The hooks of a suite that holds none of the selected tests do not run. */
  const hook = (name: string, body: Body, options: unknown): unknown => {
    const suite = place.getStore() ?? root;
    const apply = (target: Body, self: unknown, args: unknown[]): unknown => {
      if (suite === "test" || suite.hasSelected) return Reflect.apply(target, self, args);
      return target.length > 1 ? (args[1] as Body | undefined)?.() : undefined;
    };
    return real[name]!(new Proxy(body, { apply }), options);
  };

  const withModifiers = (base: typeof test): Body =>
    Object.assign(base.bind(null, {}), {
      only: base.bind(null, {}),
      skip: base.bind(null, { skip: true }),
      todo: base.bind(null, { todo: true }),
      expectFailure: base.bind(null, { todo: "the test is expected to fail" }),
    });
  const [api, suites] = [withModifiers(test), withModifiers(describe)];
  Object.assign(
    api,
    { test: api, it: api, describe: suites, suite: suites },
    Object.fromEntries(HOOKS.map((name) => [name, hook.bind(null, name)])),
  );
  return {
    api: Object.setPrototypeOf(api, real),
    runAsTest: (key, name, body) => void register([key], name, {}, body, root),
  };
}
