// What the language server does where an editor cancels, leaves, or sends text as users save it.
import { rmSync, symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { isRunning } from "../support/processes.js";
import { Project } from "../support/project.js";
import { CART, cartTest, editorOf, hangingPid, HANGS, shop, until } from "../support/servers.js";

t.setTimeout(600_000);

t.test("a cancelled progress, and an editor that leaves, each end the running check", async (t) => {
  const project = shop({ "tests/cart.test.js": cartTest(HANGS) });
  const editor = await editorOf(project, { window: { workDoneProgress: true } });
  let token: unknown;
  editor.connection.onRequest("window/workDoneProgress/create", (params: any) => void (token = params.token));
  const answer = editor.command("msdmd.run", "check_total");
  const first = await hangingPid(project);
  await editor.connection.sendNotification("window/workDoneProgress/cancel", { token });
  t.match(await answer, { ok: false, message: /interrupted/ });
  t.notOk(isRunning(first));

  editor.command("msdmd.run", "check_total").catch(() => {});
  const second = await hangingPid(project, first);
  const { status, stdout, stderr } = await editor.leave();
  t.strictSame([status, stderr, isRunning(second)], [1, "", false]);
  t.notMatch(stdout, /^noise on stdout/m);
});

t.test("each path to a file keeps its own gaps, and nothing is answered after shutdown", async (t) => {
  const project = shop();
  symlinkSync("tests", project.path("spec"));
  const editor = await editorOf(project);
  const [first, second] = ["tests/cart.test.js", "spec/cart.test.js"];
  const proving = (id: string) => cartTest().replace("total_is_never_negative", id);
  const marks = (file: string) =>
    editor
      .diagnosticsOf(file)
      ?.map(({ message }) => message)
      .join();
  await editor.open(first, proving("first_gap"));
  await editor.open(second, cartTest());
  await until("both buffers", () => marks(first)?.includes("first_gap") && marks(second) === "");
  const textDocument = { uri: pathToFileURL(project.path(second)).href, version: 2 };
  const contentChanges = [{ text: proving("second_gap") }];
  await editor.connection.sendNotification("textDocument/didChange", { textDocument, contentChanges });
  await until("the second gap", () => marks(second)?.includes("second_gap"));
  const hover = () => editor.ask("hover", first, { position: { line: 1, character: 9 } });
  t.equal(await hover(), null, "its positions are not those of the text that stands for the file");
  t.match(marks(first), "first_gap");
  await editor.connection.sendNotification("textDocument/didClose", { textDocument });
  await until("the closed buffer to be cleared", () => marks(second) === "");
  t.match([await hover(), marks(first)], [{ contents: Object }, "first_gap"]);

  await editor.connection.sendRequest("shutdown");
  await t.rejects(hover(), { code: -32600 });
  await t.rejects(editor.command("msdmd.run", "check_total"), { code: -32600 });
  await editor.connection.sendNotification("exit");
  t.match(await editor.finished, { status: 0 });
});

t.test("ranges count UTF-16 units, and edits keep the buffer's line ends", async (t) => {
  const project = shop();
  const editor = await editorOf(project);
  const text = `${checks("#", { id: "test_a", proves: "😀, nothing_like_it" })}def test_a(): pass\ndef test_b(): pass\n`;
  await editor.open("tests/test_new.py", `\uFEFF${text.replaceAll("\n", "\r\n")}`);
  const found = await until("diagnostics", () => editor.diagnosticsOf("tests/test_new.py"));
  t.strictSame(
    found.map(({ code, range: { start, end } }) => [
      code,
      text.split("\n")[start.line]!.slice(start.character, end.character),
    ]),
    [
      ["unknown-contract", "😀"],
      ["unknown-contract", "nothing_like_it"],
      ["undeclared-check", "test_b"],
    ],
  );
  const [fix] = await editor.ask("codeAction", "tests/test_new.py", {
    range: found[2].range,
    context: { diagnostics: [] },
  });
  t.match(Object.values<any>(fix.edit.changes)[0][0].newText, /^(?:.*\r\n)+$/);
  await editor.leave();
});

t.test(
  "a setting with a wrong value, and a falsifier's lost text, are marked on their own words",
  async (t) => {
    const [file, falsifier] = [
      "msdmd.falsifiers/total_is_never_negative.yaml",
      "- why: a\n  edits:\n    - file: src/cart.js\n      find: |-\n        lost text\n      replace: b\n",
    ];
    const editor = await editorOf(shop({ [file]: falsifier }));
    const rangeIn = async (name: string) => (await until(name, () => editor.diagnosticsOf(name)?.[0])).range;
    t.strictSame(await rangeIn(file), { start: { line: 4, character: 8 }, end: { line: 4, character: 17 } });
    await editor.open("msdmd.json", '{\n  "timeout": "long"\n}');
    t.strictSame(await rangeIn("msdmd.json"), {
      start: { line: 1, character: 3 },
      end: { line: 1, character: 10 },
    });
    await editor.leave();
  },
);

t.test("a promise's words stay text in a hover, and unsaved words show no rung", async (t) => {
  const editor = await editorOf(shop());
  await editor.open("src/cart.js", CART.replace("the total is 0", "``` ![x](x.png)"));
  const { contents } = await editor.ask("hover", "src/cart.js", { position: { line: 1, character: 9 } });
  t.match(contents.value, /^````text\ncontract \w+ {2}no rung until it is saved\n.*\n````$/s);
  await editor.leave();
});

t.test("a folder that declares nothing is left in peace, and a deleted root is a diagnostic", async (t) => {
  const project = new Project({ "tests/test_a.py": "def test_a(): pass\n" });
  const editor = await editorOf(project);
  await editor.open("tests/test_a.py", "def test_a(): pass\n");
  t.strictSame(await until("an answer", () => editor.diagnosticsOf("tests/test_a.py")), []);
  project.write({ "a.rs": contracts("//", "kept") });
  await until("the gap", () => editor.diagnosticsOf("a.rs")?.length);
  rmSync(project.root, { recursive: true });
  t.match(await until("the fault", () => editor.diagnosticsOf("msdmd.json")?.[0]), {
    message: /cannot list/,
  });
  t.equal((await editor.leave()).stderr, "");
});
