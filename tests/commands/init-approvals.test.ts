import { existsSync } from "node:fs";
import t from "tap";
import { CLOSED, committed, read } from "../support/adoption.js";
import { flagIn, mockApi, onGithub, onGitlab, withEchoingMsdmd, withJobs } from "../support/ci-jobs.js";

// === CHECKS ===
// id: check_authors_label_approves_nothing
//   proves: authors_label_approves_nothing
//   call: self::only a label that a reviewer added reaches the gate
//   mutates: none
//   cleanup: none
//   timeout: 60
// === END CHECKS ===

const [AUTHOR, REVIEWER] = [1, 2];
const HOSTILE = "msdmd:$(touch ran)";
const LABELS = ["msdmd:aa", "msdmd:bb", "msdmd:cc", "msdmd:ee", HOSTILE, "bug"];
/** The author took cc off and put it back, dd is gone, and ee has no history. */
const HISTORY = [
  ["msdmd:cc", REVIEWER, true],
  ["msdmd:dd", REVIEWER, true],
  [HOSTILE, REVIEWER, true],
  ["msdmd:bb", AUTHOR, true],
  ["msdmd:cc", AUTHOR, false],
  ["msdmd:cc", AUTHOR, true],
  ["msdmd:aa", REVIEWER, true],
];
const ANSWERS = {
  "/repos/shop/cart/issues/12": { user: { id: AUTHOR }, labels: LABELS.map((name) => ({ name })) },
  "/repos/shop/cart/issues/12/events": HISTORY.map(([name, id, isAdded]) => ({
    event: isAdded ? "labeled" : "unlabeled",
    actor: { id },
    label: { name },
  })),
  "/projects/shop%2Fcart/merge_requests/12": { author: { id: AUTHOR }, labels: LABELS },
  "/projects/shop%2Fcart/merge_requests/12/resource_label_events": HISTORY.map(([name, id, isAdded]) => ({
    action: isAdded ? "add" : "remove",
    user: { id },
    label: { name },
  })),
};

t.test("only a label that a reviewer added reaches the gate", async (t) => {
  const api = await mockApi(t, (path, headers) =>
    headers.authorization === "Bearer secret" || headers["private-token"] || !path.endsWith("events")
      ? ANSWERS[path]
      : undefined,
  );
  const project = withEchoingMsdmd(committed(withJobs(CLOSED).write({ "notes.md": "" })));
  const request = { event_name: "pull_request", event: { pull_request: { number: 12 } } };
  const queued = {
    event_name: "merge_group",
    event: { merge_group: { base_sha: "HEAD", head_ref: "refs/heads/gh-readonly-queue/pr-9-a/pr-12-f00d" } },
  };
  const ofGitlab = {
    CI_API_V4_URL: api,
    CI_MERGE_REQUEST_PROJECT_PATH: "shop/cart",
    CI_MERGE_REQUEST_IID: "12",
    CI_MERGE_REQUEST_DIFF_BASE_SHA: "HEAD",
  };
  const approved = async (...jobs) => (await Promise.all(jobs)).map((job) => flagIn(job, "--approve"));
  const github = (context) => onGithub(project, context, { GITHUB_API_URL: api });
  t.strictSame(
    await approved(
      github(request),
      github(queued),
      onGitlab(project, { ...ofGitlab, MSDMD_TOKEN: "secret" }),
      onGitlab(project, ofGitlab),
    ),
    ["msdmd:aa", "msdmd:aa", "msdmd:aa", ""],
  );

  for (const file of [".github/workflows/msdmd.yml", ".gitlab/msdmd.yml"])
    project.write({
      [file]: read(project, file).replace("authorMayApprove = false", "authorMayApprove = true"),
    });
  const all = LABELS.slice(0, 4).join();
  t.strictSame(await approved(github(request), onGitlab(project, ofGitlab)), [all, all]);
  t.notOk(existsSync(project.path("ran")));
});
