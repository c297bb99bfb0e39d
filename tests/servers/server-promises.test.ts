// === CHECKS ===
// id: check_editor_executes_only_on_command
//   proves: editor_executes_only_on_command
//   call: self::opening and editing a project executes none of its code
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_agent_paths_stay_in_the_root
//   proves: agent_paths_stay_in_the_root
//   call: self::every tool refuses a path that leads out of the root
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_agent_never_grows_the_baseline
//   proves: agent_never_grows_the_baseline
//   call: self::an agent's first check in a file adds nothing to the baseline
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_served_report_refuses_other_hosts
//   proves: served_report_refuses_other_hosts
//   call: self::the served report answers only to loopback's names
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_unsaved_text_is_no_evidence
//   proves: unsaved_text_is_no_evidence
//   call: self::status and runs go by the disk, whatever the buffers hold
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { existsSync, symlinkSync } from "node:fs";
import { get } from "node:http";
import { basename } from "node:path";
import t from "tap";
import { servePage } from "../../src/servers/watch/page-server.js";
import { Session } from "../../src/session/session.js";
import { Project } from "../support/project.js";
import { agentOf, CART, cartTest, editorOf, shop, until } from "../support/servers.js";

process.env.MSDMD_NO_CACHE = "1";
t.setTimeout(600_000);

t.test("opening and editing a project executes none of its code", async (t) => {
  const source = `${CART}import fs from "node:fs";\nfs.writeFileSync("marker", "");\n`;
  const project = shop({ "src/cart.js": source });
  const editor = await editorOf(project);
  await editor.open("src/cart.js", `${source}// unsaved\n`);
  await until("diagnostics", () => editor.diagnosticsOf("src/cart.js"));
  const position = { line: 1, character: 9 };
  await editor.ask("hover", "src/cart.js", { position });
  await editor.ask("codeAction", "src/cart.js", {
    range: { start: position, end: position },
    context: { diagnostics: [] },
  });
  const [{ command }] = await editor.ask("codeLens", "src/cart.js");
  const wasExecuted = existsSync(project.path("marker"));
  await editor.command(command.command, ...command.arguments);
  await editor.leave();
  t.strictSame([wasExecuted, existsSync(project.path("marker"))], [false, true]);
});

t.test("every tool refuses a path that leads out of the root", async (t) => {
  const [project, outside] = [shop(), new Project({ "a.js": "export const a = 1;\n" })];
  symlinkSync(outside.root, project.path("link"));
  const { client, call } = await agentOf(project);
  const id = "total_is_never_negative";
  const accepted = [];
  for (const path of [`../${basename(outside.root)}/a.js`, outside.path("a.js"), "link/a.js"]) {
    const calls = [
      ["audit", { paths: [path] }],
      ["status", { select: [path] }],
      ["promises_for", { files: [path] }],
      ["run", { select: [path] }],
      ["verify", { select: [path] }],
      ["declare", { id, test: `${path}::a` }],
      [
        "declare",
        { id: "other", in: path, given: "a", then: "b", test: "tests/cart.test.js::stops at zero" },
      ],
      ["falsify", { id, why: "a", file: path, find: "1", replace: "2" }],
    ] as const;
    for (const [name, args] of calls)
      if (!(await call(name, args)).refused?.includes("outside the project's root"))
        accepted.push(`${name} ${path}`);
  }
  const inside = await call("promises_for", { files: [project.path("src/cart.js")] });
  await client.close();
  t.strictSame([accepted, inside.total], [[], 1]);
});

t.test("an agent's first check in a file adds nothing to the baseline", async (t) => {
  const project = shop({
    "msdmd.json": '{ "undeclared": "declaring-files" }',
    "tests/more.test.js": 'import test from "node:test";\ntest("one", () => {});\ntest("two", () => {});\n',
  });
  const { client, call } = await agentOf(project);
  const { ok, newGaps } = await call("declare", {
    id: "one_holds",
    in: "src/cart.js",
    given: "a",
    then: "b",
    test: "tests/more.test.js::one",
  });
  await client.close();
  t.strictSame(
    [ok, newGaps.map(({ id }: { id: string }) => id), existsSync(project.path("msdmd.baseline"))],
    [false, ["two"], false],
  );
});

t.test("the served report answers only to loopback's names", async (t) => {
  const server = await servePage(Session.open(shop().root), 0);
  const { port } = new URL(server.url);
  const showsProject = (host: string) =>
    new Promise((resolve) =>
      get(server.url, { headers: { host } }, async (response) =>
        resolve([
          response.statusCode,
          (await response.toArray()).join("").includes("total_is_never_negative"),
        ]),
      ),
    );
  const hosts = [
    `localhost:${port}`,
    `other.invalid:${port}`,
    `localhost.other.invalid:${port}`,
    "localhost:1",
  ];
  const answers = await Promise.all(hosts.map(showsProject));
  server.close();
  t.strictSame(answers, [
    [200, true],
    [403, false],
    [403, false],
    [403, false],
  ]);
});

t.test("status and runs go by the disk, whatever the buffers hold", async (t) => {
  const project = shop({ "tests/cart.test.js": cartTest().replace("self::stops at zero", "self::gone") });
  const session = Session.open(project.root);
  session.update([{ file: "tests/cart.test.js", text: cartTest() }]);
  const [audit, status] = [await session.audit(), await session.status()];
  t.strictSame([audit.closed, status.closed], [true, false]);
  t.strictSame((await session.run()).results, []);
});
