// Reports each test that node:test runs, and leaves out those that no target names where msdmd selects.
import { hasLoadedBuiltin } from "../../../child/javascript/internals.js";
import type { Adapter, Body, RecordedTest } from "../../../child/javascript/testing/adapter.js";
import type { Recorder } from "../../../child/javascript/testing/recorder.js";
import {
  objectionTo,
  registered,
  skipped,
  testsPresumedIn,
  watched,
} from "../../../child/javascript/testing/registering.js";
import { thrownOf } from "../../../child/javascript/thrown.js";
import type { Outcome } from "../../../model/outcome.js";
import {
  type Completion,
  type NodeTestFailure,
  isFilteredOut,
  isSuite,
  lineageOf,
  type NodeTestListener,
  type TestCall,
  type TestNode,
  type TestOptions,
  watchNodeTest,
} from "./internals.js";
import { failureOutcome, isUncaught, subtestOutcome } from "./outcomes.js";

// === CONTRACTS ===
// id: filtered_test_is_no_pass
//   given: a command whose filter leaves out a test of a declared suite
//   then: that check is listed as not run, and a check that ran whole still passes
//   class: evidence
// === END CONTRACTS ===

/** A test that is not inside another. Its subtests belong to it. */
interface OuterTest {
  recording: RecordedTest;
  /** Says that a part of it was left out, by collecting a twin that never runs. */
  markPartial(): void;
  hasBody: boolean;
  hasStarted: boolean;
  hasEnded: boolean;
  unendedSubtests: Set<TestNode>;
  /** What stands in place of a pass: the first subtest that did not pass, or a body that never ran. */
  objection?: Outcome | undefined;
}

/** `fileOf` gives the test file that registers under a node. */
export function attachToNodeTest(recorder: Recorder, fileOf: (node: TestNode) => string): Adapter {
  const listener = new Listener(recorder, fileOf);
  watchNodeTest(listener, (owner, members) => recorder.findsPrivate("node:test", owner, members));
  return {
    ownFiles: /^node:internal\/test_runner\//,
    runAsTest({ name, body, recording }) {
      if (!hasLoadedBuiltin("test")) return false;
      listener.plainFunctions.set(body, recording);
      void process.getBuiltinModule("node:test").test(name, body);
      return true;
    },
  };
}

class Listener implements NodeTestListener {
  readonly plainFunctions = new WeakMap<Body, RecordedTest>();
  readonly #tests = new WeakMap<TestNode | AbortSignal, OuterTest>();
  readonly #suitesWithNamedTests = new WeakSet<TestNode>();
  readonly #suitesNeverBuilt = new WeakSet<TestNode>();

  constructor(
    readonly recorder: Recorder,
    readonly fileOf: (node: TestNode) => string,
  ) {}

  onRegister(call: TestCall, create: (changes: TestOptions, body?: Body) => TestNode): TestNode {
    const { parent, title, options, body } = call;
    const { recorder } = this;
    const changes = recorder.selects
      ? { only: undefined, skip: options["skip"] || options["todo"] || undefined }
      : {};
    const outer = this.#outerTestOf(parent);
    if (outer) {
      if (outer.hasEnded)
        recorder.trouble({ message: `the subtest "${title}" began after its test had ended`, frames: [] });
      const subtest = create(changes);
      outer.unendedSubtests.add(subtest);
      return subtest;
    }
    if (call.isSuite) {
      let isBuilt = false;
      const suite = create(changes, body && watched(body, (run) => ((isBuilt = true), run())));
      if (!isBuilt) this.#suitesNeverBuilt.add(suite);
      return suite;
    }

    const [file, suites] = [this.fileOf(parent), lineageOf(parent)];
    const description = registered(recorder, file, [...suites.map(({ name }) => name), title], body);
    const recording = (body && this.plainFunctions.get(body)) ?? recorder.collect(file, description);
    if (recorder.selects && !recording.isNamed) return create({ only: undefined, skip: true });
    for (const suite of suites) this.#suitesWithNamedTests.add(suite);
    const test: OuterTest = {
      recording,
      markPartial: () => void recorder.collect(file, description),
      hasBody: !!body,
      hasStarted: false,
      hasEnded: false,
      unendedSubtests: new Set(),
    };
    const node = create(
      changes,
      body &&
        watched(body, (run) => {
          test.hasStarted = true;
          const returned = run();
          test.objection ??= objectionTo(returned);
          return returned;
        }),
    );
    this.#tests.set(node, test).set(node.signal, test);
    return node;
  }

  /** The hooks of a suite that holds none of the selected tests do not run. */
  onHook(owner: TestNode, body: Body): Body {
    if (!this.recorder.selects || !isSuite(owner) || this.#outerTestOf(owner)) return body;
    return watched(body, (run, [, done]) =>
      this.#suitesWithNamedTests.has(owner) ? run() : (done as Body | undefined)?.(),
    );
  }

  beforeHooks(signal: AbortSignal): Promise<void> | undefined {
    return this.#tests.get(signal)?.recording.begin();
  }

  onComplete(node: TestNode, completion: Completion): void {
    const error = completion.details?.error;
    const test = this.#outerTestOf(node);
    if (error && isUncaught(error) && test && !test.hasEnded) this.recorder.excuseUncaught();
    if (this.#tests.has(node)) this.#endTest(test!, node, completion);
    else if (test) endSubtest(test, node, completion);
    else if (isSuite(node)) this.#endSuite(node, completion);
  }

  onLoneFailure(error: NodeTestFailure): void {
    this.recorder.trouble(thrownOf(error.cause ?? error, "outside any test: "));
  }

  #endTest(test: OuterTest, node: TestNode, completion: Completion): void {
    const error = completion.details?.error;
    const skip = skipOf(completion) ?? (lineageOf(node).some((each) => each.isTodo) || undefined);
    test.hasEnded = true;
    if (isFilteredOut(completion)) return;
    if (skip !== undefined) return test.recording.end(skipped(skip));
    // Where files share a process, one that fails to load is a test with a bare error.
    if (error && !error.failureType && !test.hasStarted) this.onLoneFailure(error);
    if (error) return test.recording.end(failureOutcome(error, test.hasStarted, test.objection));
    if (!test.hasBody) return test.recording.end(skipped("the test has no body"));
    // A rerun of failures reports the other tests as passed, without running them.
    if (!test.hasStarted) return;
    if (test.unendedSubtests.size > 0) test.markPartial();
    test.recording.end(test.objection ?? { status: "PASS" });
  }

  #endSuite(suite: TestNode, completion: Completion): void {
    const [file, path] = [this.fileOf(suite), lineageOf(suite).map(({ name }) => name)];
    const [error, skip] = [completion.details?.error, skipOf(completion)];
    if (error && error.failureType !== "subtestsFailed")
      this.recorder.trouble(thrownOf(error.cause ?? error, `in "${suite.name}": `), { file, path });
    if (!this.#suitesNeverBuilt.delete(suite) || skip === undefined) return;
    for (const test of testsPresumedIn(path, this.recorder.targetsIn(file))) {
      const recording = this.recorder.collect(file, test);
      if (!isFilteredOut(completion)) recording.end(skipped(skip));
    }
  }

  #outerTestOf(node: TestNode | null): OuterTest | undefined {
    return node ? (this.#tests.get(node) ?? this.#outerTestOf(node.parent)) : undefined;
  }
}

function endSubtest(test: OuterTest, subtest: TestNode, completion: Completion): void {
  if (isFilteredOut(completion)) return;
  test.unendedSubtests.delete(subtest);
  const error = completion.details?.error;
  if (skipOf(completion) !== undefined)
    test.objection ??= skipped(`the subtest "${subtest.name}" was skipped`);
  else if (error && (test.objection?.status ?? "SKIP") === "SKIP")
    test.objection = subtestOutcome(error, subtest.name);
}

function skipOf({ skip, todo, expectFailure }: Completion): unknown {
  return skip ?? todo ?? (expectFailure === undefined ? undefined : "the test is expected to fail");
}
