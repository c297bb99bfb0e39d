// The MCP server, through the official SDK's client.
import { Ajv2020 } from "ajv/dist/2020.js";
import t from "tap";
import { contracts } from "../support/blocks.js";
import { isRunning } from "../support/processes.js";
import { agentOf, CART, cartTest, hangingPid, HANGS, shop, until } from "../support/servers.js";

t.setTimeout(600_000);
const ID = "total_is_never_negative";

t.test("an agent that follows `next` takes a promise to the top rung", async (t) => {
  const project = shop({
    "src/cart.js": `${CART.replace("Math.max(0,", "Math.max(FLOOR,")}import { FLOOR } from "./floor.js";\n`,
    "src/floor.js": "export const FLOOR = 0;\n",
    "src/other.js": "export const other = 1;\n",
    "tests/cart.test.js": cartTest("assert.ok(total(5, 10) <= 0);"),
  });
  const { client, tools, call, faults } = await agentOf(project);
  t.teardown(() => client.close());
  const readOnly = Object.fromEntries(
    tools.map(({ name, annotations }) => [name, annotations!.readOnlyHint]),
  );
  t.strictSame(readOnly, {
    audit: true,
    status: true,
    explain: true,
    promises_for: true,
    next: true,
    run: false,
    verify: false,
    declare: false,
    falsify: false,
    gate: false,
    harvest: false,
    review: false,
  });
  const ajv = new Ajv2020();
  for (const { name, inputSchema, outputSchema } of tools)
    t.doesNotThrow(() => [ajv.compile(inputSchema), ajv.compile(outputSchema!)], `${name} is in 2020-12`);
  const follow = async (action: string, more = {}) => {
    const step = await call("next");
    t.equal(step.action, action);
    return call(step.call.tool, { ...step.call.arguments, ...more });
  };

  t.match(await call("promises_for", { files: ["src/floor.js"] }), { total: 0, checksNeverRun: 1 });
  t.match(await follow("run"), { ok: true, totals: { PASS: 1 } });
  t.match(await call("promises_for", { files: ["src/floor.js"] }), {
    items: [{ id: ID, because: "check-reads-it", checks: [{ id: "check_total" }] }],
  });
  t.match(await call("promises_for", { files: ["src/other.js", "src/none.js"] }), {
    total: 0,
    unknownFiles: ["src/none.js"],
  });

  const prompt = JSON.stringify(await client.getPrompt({ name: "write_falsifier", arguments: { id: ID } }));
  t.match(prompt, /smallest edit.*the total is 0.*Math.max/);
  t.notMatch(prompt, /stops at zero|assert/);

  const edit = {
    why: "the total goes below 0",
    file: "src/cart.js",
    find: "max(FLOOR,",
    replace: "max(FLOOR - 1,",
  };
  t.match(await follow("falsify", edit), { ok: false, falsifier: { status: "missed" } });
  t.match(await call("next"), { action: "strengthen-check", file: `msdmd.falsifiers/${ID}.yaml` });
  project.write({ "tests/cart.test.js": cartTest() });
  t.match(await call("promises_for"), { items: [{ id: ID }] });
  await follow("run");
  t.match(await follow("verify"), {
    ok: true,
    items: [{ falsifiers: [{ status: "caught" }] }],
  });
  t.match(await call("next"), { action: "done" });

  project.write({ "src/floor.js": "export const FLOOR = -1;\n" });
  t.match(await call("status"), { rung: "implemented-prototype", totals: { checks: { stale: 1 } } });
  const progress: unknown[] = [];
  t.match(await call("run", {}, { onprogress: (each: unknown) => progress.push(each) }), {
    ok: false,
    items: [{ outcome: "FAIL", actual: "-1" }],
  });
  t.ok(progress.length > 0);
  t.match(await call("explain", { id: ID }), {
    items: [{ state: "failed" }],
    contracts: [{ verdict: { verified: false } }],
  });
  t.match(await call("next"), { action: "fix-check", id: "check_total" });
  t.strictSame(faults, [], "nothing but the protocol reached stdout");
});

t.test("an agent gets the gate's verdict, and no way to approve", async (t) => {
  const project = shop().write({ "src/cart.js": CART.replace("the total is 0", "the total is small") });
  const { client, call } = await agentOf(project);
  t.teardown(() => client.close());
  const answer = await call("gate", { against: "main" });
  t.match(answer, { ok: false, verdict: "needs-approval", items: [{ id: ID, weight: "needs-approval" }] });
  const { digest } = project.json(["gate", "--against", "main"]).approval;
  t.notOk(JSON.stringify(answer).includes(digest));
  t.match(await call("gate", { against: "main", approve: [digest] }), { refused: /approve/ });
});

t.test(
  "long results are paged, worst first, and bad input is an error that the server survives",
  async (t) => {
    const many = Array.from({ length: 45 }, (_, at) => ({ id: `promise_${at}`, then: "x".repeat(5000) }));
    const project = shop({
      "src/a.js": contracts("//", ...many),
      "src/z.js": "// === CONTRACTS ===\n// id: half\n",
    });
    const { client, call } = await agentOf(project);
    t.teardown(() => client.close());
    const pages = [await call("audit")];
    while (pages.at(-1).nextCursor) pages.push(await call("audit", { cursor: pages.at(-1).nextCursor }));
    const items = pages.flatMap((page) => page.items);
    t.equal(items[0].kind, "malformed-block");
    t.strictSame(
      [pages.length, new Set(items.map((each) => JSON.stringify(each))).size],
      [3, pages[0].total],
    );
    t.ok(JSON.stringify(await call("status", { limit: 100 })).length < 20_000);
    t.match(await call("audit", { cursor: "x" }), { refused: /cursor/ });
    t.match(await call("audit", { paths: ["scr"] }), { refused: /no file or folder/ });
    project.git("worktree", "add", "-q", ".cache/task");
    const nested = ".cache/task/src/cart.js";
    t.match(await call("audit", { paths: [nested] }), { refused: /read nothing at .*task.*"root":/ });
    t.match(await call("audit", { paths: [nested, "src/a.js"] }), { unread: [nested], total: 45 });
    t.match(await call("promises_for"), { total: 0, filesLookedAt: 0, root: project.root });
    t.match(await call("run", { selct: ["a"] }), { refused: /selct/ });
    project.write({ "msdmd.json": "{" });
    t.match(await call("status"), { refused: /^\{"error":"msdmd.json:1 / });
    t.match(await call("next"), { action: "mend", file: "msdmd.json" });
    project.write({ "msdmd.json": "{}" });
    t.match(await call("status", { select: ["src/cart.js"] }), { total: 1 });
  },
);

t.test(
  "a long call reports progress; a cancelled one, and a closed stdin, each end the running check",
  async (t) => {
    const project = shop({ "tests/cart.test.js": cartTest(HANGS) });
    const { client, call } = await agentOf(project);
    const controller = new AbortController();
    const heard = { running: 0, waiting: 0 };
    for (const name of ["running", "waiting"] as const)
      call("run", {}, { signal: controller.signal, onprogress: () => heard[name]++ }).catch(() => {});
    const first = await hangingPid(project);
    const { running } = heard;
    await until("progress during one check", () => heard.running > running + 1 && heard.waiting > 0);
    t.match(await call("audit"), { ok: true }, "a read does not wait for the run");
    controller.abort();
    await until("the check to end", () => !isRunning(first));
    await client.close();

    const { child, finished } = project.start(["mcp"]);
    child.stdin.write(
      `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "run", arguments: {} } })}\n`,
    );
    const second = await hangingPid(project, first);
    child.stdin.end();
    t.match(await finished, { status: 0 });
    t.notOk(isRunning(second));
  },
);
