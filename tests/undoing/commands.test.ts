import t from "tap";
import { Road, SOURCE, TESTS } from "../support/history.js";
import { schemaErrors } from "../support/schemas.js";
import { agentOf } from "../support/servers.js";

t.test(
  "harvest drafts the smallest caught part of a fix, names the unguarded, and writes once",
  async (t) => {
    const road = new Road();
    const { project } = road;
    road.edit("axles * 3", "Math.min(axles * 3, 20)").edit("cars / 10", "cars / 10.0 + 0");
    const capped = road.test("caps the toll of a lorry", "toll(9)", 20).commit("Cap the toll");
    road.edit("text.toUpperCase", "text.trim().toUpperCase").test("trims a plate", 'plate("a")', "A");
    const trimmed = road.test("trims tabs", 'plate("\\ta")', "A", "test.skip").commit("fix: trim plates");
    road.edit("exports.lanes", "// One for ten cars.\nexports.lanes").commit("Fix a comment");
    // Git could not undo the first commit after this one.
    road
      .edit("Math.min(axles * 3, 20)", "Math.min(\n    axles * 3,\n    20,\n  )")
      .commit("style: wrap lines");

    const denied = project.json(["harvest", "--deny", "network"]);
    t.match(denied, { status: 0, others: { "not-tried": 2 }, notes: [/does not say what it mutates/] });
    const { status, ...report } = project.json(["harvest", "--write"]);
    t.strictSame(
      [status, schemaErrors("harvest", report), report.written],
      [0, [], ["caps_the_toll_of_a_lorry"]],
    );
    t.strictSame(report.others, { refactoring: 1, inert: 1, declarations: 1 });
    t.match(report.unguarded, [{ commit: trimmed, skipped: [{ test: `${TESTS}::trims tabs` }] }]);
    t.match(report.drafts, [
      { commit: capped, given: "hmmm", then: "caps the toll of a lorry", changes: { length: 1 } },
    ]);

    road.commit("Keep the drafts");
    t.match(
      project.msdmd(["harvest", "--write"]).stdout,
      /^UNGUARDED {2}\w{7} {2}fix: trim plates\n[^]*here it is skipped/,
    );
    t.equal(road.changed(), "");
    road.edit("given: hmmm", "given: nine axles");
    t.match(project.json(["mutate", "--quick"]), { status: 0, contracts: [{ verified: true }] });
    t.match(project.msdmd(["harvest", "nowhere.."]), { status: 2, stderr: /git knows no commits/ });
  },
);

t.test("review tells changes apart, in each format and over MCP, and can keep a pinned one", async (t) => {
  const road = new Road();
  const { project } = road;
  road.edit("exports.toll", "const MOST = 20;\nexports.toll").edit("axles * 3", "Math.min(axles * 3, MOST)");
  road.edit("text.toUpperCase", "text.trim().toUpperCase").edit("/ 10);", "/ 10); // rounds up");
  road.test("caps the toll of a lorry", "toll(9)", 20).test("trims a plate", 'plate("a")', "A");
  const review = (...args: string[]) => ["review", "--against", "HEAD", ...args];

  t.match(
    project.msdmd(review("--format", "github")).stdout,
    /^::notice file=src\/road\.js,line=7,.*text\.trim/,
  );
  const { client, call } = await agentOf(project);
  t.match(await call("review", { against: "HEAD" }), { flags: [{ line: 7 }], changes: { pinned: 2 } });
  t.match(await call("harvest"), { total: { commits: 1, drafts: 0 }, others: { declarations: 1 } });
  const tried = await call("falsify", { file: SOURCE, find: "= 20", replace: "= 21" });
  t.match(tried, {
    ok: true,
    suite: { status: "caught", catchers: [{ call: "self::caps the toll of a lorry" }] },
  });
  await client.close();

  const { status, ...report } = project.json(review("--write"));
  t.strictSame(
    [status, schemaErrors("review", report), report.newTests],
    [0, [], { count: 2, without: "fail" }],
  );
  t.strictSame(
    report.changes.map((each) => `${each.line} ${each.status}`),
    ["1 pinned", "3 pinned", "7 unpinned", "11 inert"],
  );
  t.strictSame(report.written, ["caps_the_toll_of_a_lorry"]);
  t.match(project.json(["gate", "--review", "--against", "HEAD"]), {
    status: 0,
    listed: [{ kind: "unpinned-change" }],
  });
});

t.test(
  "falsify makes a verified promise of an edit, and names another test where its check misses one",
  async (t) => {
    const road = new Road();
    const { project } = road;
    road.test("a car pays six", "toll(2)", 6).test("a lorry pays more", "toll(5)", 15).commit("Test");
    const edit = (replace: string) => ["--file", SOURCE, "--find", "axles * 3", "--replace", replace];

    const { status, ...tried } = project.json(["falsify", ...edit("axles * 4")]);
    t.strictSame(
      [status, schemaErrors("falsify", tried), tried.catchers.length, road.changed()],
      [0, [], 2, ""],
    );
    const words = ["--given", "a car", "--then", "it pays by the axle"];
    const made = project.json(["falsify", "by_axle", ...words, ...edit("axles * 4")]);
    t.match(made, { status: 0, contract: { verified: true } });
    t.match(road.read(TESTS), /call: self::a car pays six/);
    t.match(project.msdmd(["falsify", "by_axle", ...words, ...edit("6")]), {
      status: 2,
      stderr: /already declared/,
    });
    t.match(project.msdmd(["falsify", "by_axle", ...edit("6"), "--why", "a flat toll"]), {
      status: 1,
      stdout: /another test catches it: tests\/road\.test\.js::a lorry pays more/,
    });
  },
);

t.test("review flags a function that comes with no test, and not one that goes", async (t) => {
  const road = new Road();
  road.edit("exports.toll", "function unused() {}\n\nexports.toll").commit("Add a function");
  road.edit("function unused() {}\n\n", "").edit("exports.lanes", "function untested() {}\n\nexports.lanes");
  road.test("a car pays six", "toll(2)", 6);
  const { changes, flags } = road.project.json(["review", "--against", "HEAD"]);
  t.match(changes, [{ status: "unpinned" }, { status: "unpinned" }]);
  t.match(flags, { length: 1, 0: { diff: /untested/ } });
});
