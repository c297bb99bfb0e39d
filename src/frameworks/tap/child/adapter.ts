// Reports each test of tap's root, and leaves out those that no target names where msdmd selects.
import type {
  Adapter,
  Body,
  PlainFunction,
  RecordedTest,
} from "../../../child/javascript/testing/adapter.js";
import type { Recorder } from "../../../child/javascript/testing/recorder.js";
import { objectionTo, registered, skipped, watched } from "../../../child/javascript/testing/registering.js";
import { outcomeOfThrow } from "../../../child/javascript/thrown.js";
import {
  beforeHooks,
  noSubtest,
  onTapRoot,
  PRIVATE_MEMBERS,
  redirectAssertions,
  type SubtestOptions,
  type TapTest,
} from "./internals.js";
import { type Course, framesAt, isFilterSkip, isUncaught, outcomeOfCourse, type Point } from "./outcomes.js";

interface RootTest extends Course {
  recording: RecordedTest;
  /** Says that a part of it was left out, by collecting a twin that never runs. */
  markPartial(): void;
  /** Set once tap has begun on it. */
  subtest?: TapTest;
  status?: string;
}

export function attachToTap(recorder: Recorder, file: string): Adapter {
  let watcher: RootWatcher | undefined;
  onTapRoot((root) => {
    if (recorder.findsPrivate("tap", root, PRIVATE_MEMBERS)) watcher = new RootWatcher(root, recorder, file);
  });
  return {
    ownFiles: /\/node_modules\/(?:@tapjs|signal-exit)\//,
    runAsTest: (plain) => !!watcher && (watcher.runAsTest(plain), true),
    finish: () => watcher?.finish(),
  };
}

class RootWatcher {
  readonly #tests = new Map<SubtestOptions, RootTest>();
  readonly #titles = new Set<unknown>();
  readonly #plainFunctions = new WeakMap<Body, RecordedTest>();
  #hasTestBegun = false;

  constructor(
    readonly root: TapTest,
    readonly recorder: Recorder,
    readonly file: string,
  ) {
    const { sub, plan } = root;
    root.sub = (kind, options = {}, ...rest) =>
      this.#register(options, () => sub.call(root, kind, options, ...rest));
    root.plan = (count, why, implicit) => {
      if (count === 0 && !implicit) recorder.refuse(file, skipped(why));
      // The file's plan counts the tests that are left out.
      if (count === 0 || implicit || !recorder.selects) plan.call(root, count, why, implicit);
    };
    root.on("subtestAdd", (subtest) => this.#follow(subtest));
    root.on("subtestEnd", (subtest) => this.#end(this.#tests.get(subtest.options)));
    root.parser.on("child", () => (this.#hasTestBegun = true));
    root.parser.on("assert", (point) => this.#onRootPoint(point));
  }

  /** A plain function has only the root to assert on. */
  runAsTest({ name, body, recording }: PlainFunction): void {
    const standIn: Body = (test) => {
      const restore = redirectAssertions(this.root, test as TapTest);
      return body().finally(restore);
    };
    this.#plainFunctions.set(standIn, recording);
    this.root.test(name, standIn);
  }

  finish(): void {
    for (const test of this.#tests.values()) {
      if (test.subtest?.results) this.#end(test);
      // tap ends a test when its plan is met, whatever its function is still waiting for.
      if (test.status === "PASS" && !test.isSettled)
        this.recorder.trouble({ message: "a test's promise never settled", frames: [] });
    }
  }

  #register(options: SubtestOptions, create: () => { subtest: TapTest | null }): { subtest: TapTest | null } {
    const { recorder, file } = this;
    const { name = "(unnamed test)", cb: body } = options;
    const description = registered(recorder, file, [name], body);
    const recording = (body && this.#plainFunctions.get(body)) ?? recorder.collect(file, description);
    if (recorder.selects) {
      if (!recording.isNamed) return noSubtest();
      this.root.runOnly = false;
      delete options.only;
    }
    const markPartial = (): void => void recorder.collect(file, description);
    const test: RootTest = {
      recording,
      markPartial,
      points: [],
      hasStarted: false,
      isSettled: false,
      hasPlan: false,
    };
    const { skip, todo } = options;
    this.#tests.set(options, test);
    this.#titles.add(name);
    if (body) options.cb = watched(body, (run) => runBody(test, run));
    const created = create();
    if (!created.subtest && (skip || todo)) recording.end(skipped(skip || todo));
    return created;
  }

  #follow(subtest: TapTest): void {
    const test = this.#tests.get(subtest.options);
    if (!test) return;
    subtest.parser.on("result", (point) => test.points.push(point));
    subtest.parser.on("assert", ({ ok, todo, name }) => ok || todo || (test.firstFailed ??= name));
    subtest.parser.on("plan", () => (test.hasPlan = test.points.length === 0));
    beforeHooks(subtest, () => {
      test.subtest = subtest;
      return test.recording.begin();
    });
  }

  #end(test: RootTest | undefined): void {
    if (!test || test.status) return;
    if (test.points.some(isUncaught)) this.recorder.excuseUncaught();
    if (test.points.some(({ skip }) => isFilterSkip(skip))) test.markPartial();
    const outcome = outcomeOfCourse(test, test.subtest?.results);
    test.status = outcome.status;
    test.recording.end(outcome);
  }

  #onRootPoint(point: Point): void {
    if (point.ok || point.todo || point.skip || this.#titles.has(point.name)) return;
    const thrown = { message: `not ok - ${point.name}, outside the test`, frames: framesAt(point) };
    if (this.#hasTestBegun) this.recorder.trouble(thrown);
    else this.recorder.loadFailed(this.file, thrown);
  }
}

function runBody(course: Course, run: () => unknown): unknown {
  const caught = (error: unknown): never => {
    course.objection ??= outcomeOfThrow(error);
    throw error;
  };
  course.hasStarted = true;
  try {
    const returned = run();
    course.objection = objectionTo(returned);
    if (returned instanceof Promise) return returned.then(() => void (course.isSettled = true), caught);
    course.isSettled = true;
    return returned;
  } catch (error) {
    return caught(error);
  }
}
