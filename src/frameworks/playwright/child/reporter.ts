// A reporter for Playwright that sends msdmd's events, and prints nothing.
import { readFileSync } from "node:fs";
import { newRunnerId, Ride, SNAPSHOTS_WRITTEN } from "../../../child/javascript/ride.js";
import { skipped } from "../../../child/javascript/testing/registering.js";
import { thrownOf } from "../../../child/javascript/thrown.js";
import { groupBy } from "../../../model/lists/group-by.js";
import type { Outcome } from "../../../model/outcome.js";
import type { FullConfig, ReportedSuite, TestAttempt, TestCase, TestError } from "./api.js";
import { errorOf, outcomeOfCase } from "./outcomes.js";
import { countWebServers, picksByTitle, projectsHolding } from "./projects.js";

// === CONTRACTS ===
// id: trial_uses_its_own_web_server
//   given: a Playwright check of a page that the project's webServer serves, and may reuse
//   then: a falsifier in the page's source is caught, and a server that was running already yields no verdict
//   class: evidence
// === END CONTRACTS ===

/** With one of these, Playwright tells its reporters of only some of a file's tests. */
const FILTER = /^(?:-[gG]|--(?:grep|shard|last-failed|only-changed|test-list))|:\d+$/;
const LONGEST_OUTPUT = 64 * 1024;

export class RideReporter {
  readonly #ride = process.argv.includes("--list") ? undefined : Ride.open(newRunnerId());
  #config: FullConfig | undefined;
  #serversStarted = 0;
  #hasTestBegun = false;
  /** Playwright never retries some failures. */
  readonly #awaitingRetry = new Map<TestCase, TestAttempt>();

  printsToStdio(): boolean {
    return false;
  }

  onBegin(config: FullConfig, root: ReportedSuite): void {
    const ride = this.#ride;
    if (!ride) return;
    this.#config = config;
    // No worker has started yet, so the children of this process are its web servers.
    this.#serversStarted = process.getActiveResourcesInfo().filter((kind) => kind === "ProcessWrap").length;
    ride.send({ type: "runner-started", versions: { playwright: config.version } });
    // Nobody sees what a browser or a server loads.
    ride.send({ type: "observed", how: "everything" });
    const isFiltered =
      !ride.plan.selects && (picksByTitle(config) || process.argv.some((word) => FILTER.test(word)));
    for (const own of groupBy(root.allTests(), (test) => JSON.stringify(placeOf(test))).values()) {
      const place = placeOf(own[0]!);
      const tests = own.map((test) => ({ key: test.id, path: pathOf(test), line: test.location.line }));
      // The configuration's own filter applies in msdmd's runs too.
      const project = config.projects.find(({ name }) => name === (place.environment ?? ""));
      const isPartial =
        isFiltered ||
        (!!project && picksByTitle(project)) ||
        /\.only\s*\(/.test(readFileSync(place.file, "utf8"));
      ride.send({ type: "collected", ...place, tests, isPartial });
      ride.send({ type: "expected", file: place.file, environments: projectsHolding(place.file, config) });
    }
    if (/^(?:all|changed)$/.test(config.updateSnapshots)) this.#trouble(SNAPSHOTS_WRITTEN);
  }

  onTestBegin(test: TestCase): void {
    this.#hasTestBegun = true;
    this.#ride?.send({ type: "start", ...placeOf(test), key: test.id });
  }

  onTestEnd(test: TestCase, attempt: TestAttempt): void {
    const isFinal =
      attempt.status === test.expectedStatus || attempt.retry >= test.retries || attempt.errors.length === 0;
    this.#awaitingRetry.delete(test);
    if (isFinal) return this.#end(test, attempt, outcomeOfCase(test, attempt));
    // This stops the test's clock. Whatever follows is worse than a skip, and so takes its place.
    this.#end(test, attempt, skipped("Playwright was to retry it"));
    this.#awaitingRetry.set(test, attempt);
  }

  #end(test: TestCase, attempt: TestAttempt, outcome: Outcome): void {
    const output = [...attempt.stdout, ...attempt.stderr].join("").slice(0, LONGEST_OUTPUT);
    this.#ride?.send({
      type: "end",
      ...placeOf(test),
      key: test.id,
      outcome,
      ...(outcome.status !== "PASS" && { output }),
    });
  }

  onError(error: TestError): void {
    const thrown = thrownOf(errorOf(error));
    const planned = Object.keys(this.#ride?.plan.files ?? {});
    const file = [error.location, ...thrown.frames].find((each) => each && planned.includes(each.file))?.file;
    this.#ride?.send(
      file && !this.#hasTestBegun
        ? { type: "load-failed", file, thrown }
        : { type: "trouble", thrown, ...(file && { file }) },
    );
  }

  async onEnd(): Promise<void> {
    for (const [test, attempt] of this.#awaitingRetry) this.#end(test, attempt, outcomeOfCase(test, attempt));
    const needsOwn = process.env["MSDMD_NEEDS_OWN_SERVER"] && this.#config;
    if (needsOwn && this.#serversStarted < (await countWebServers(needsOwn)))
      this.#trouble(
        "Playwright reused a web server that was running already, which does not serve the edited code: stop that server",
      );
    this.#ride?.send({ type: "runner-ended" });
  }

  #trouble(message: string): void {
    this.#ride?.send({ type: "trouble", thrown: { message, frames: [] } });
  }
}

function lineageOf(suite: ReportedSuite | undefined): ReportedSuite[] {
  return suite ? [...lineageOf(suite.parent), suite] : [];
}

function placeOf({ parent }: TestCase): { file: string; environment: string | undefined } {
  const [, project, file] = lineageOf(parent);
  return { file: file!.location!.file, environment: project!.title || undefined };
}

function pathOf({ parent, title }: TestCase): string[] {
  return [
    ...lineageOf(parent).flatMap((suite) => (suite.type === "describe" && suite.title ? suite.title : [])),
    title,
  ];
}
