import { createRequire } from "node:module";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { withPage } from "../support/browser.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

// === CHECKS ===
// id: check_graph_shows_gaps
//   proves: drawn_graph_hides_no_gap
//   call: self::Mermaid draws every promise, claim, requirement and gap
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_graph_awkward_names
//   proves: users_text_stays_text
//   call: self::Mermaid shows awkward names as they are
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_graph_part
//   proves: drawn_graph_hides_no_gap
//   call: self::a part holds what was named and its neighbours, gaps included
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_graph_too_large
//   proves: drawn_graph_hides_no_gap
//   call: self::a graph too large for Mermaid is whole, and comes with a note
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===

const MERMAID = createRequire(import.meta.url).resolve("@mermaid-js/tiny/dist/mermaid.tiny.js");

/** What Mermaid itself draws of the text: the labels on screen, and the edges that its parser read. */
async function drawn(text: string) {
  let seen!: { nodes: string[]; boxes: string[]; edges: string[]; tags: string[] };
  await withPage(undefined, async (page, faults) => {
    await page.addScriptTag({ path: MERMAID });
    seen = await page.evaluate(`(async (text) => {
      document.body.innerHTML = (await mermaid.render("drawn", text)).svg;
      const { db } = await mermaid.mermaidAPI.getDiagramFromText(text);
      const all = (selector) => [...document.querySelectorAll(selector)];
      const labels = (selector) => all(selector).map((each) => each.innerText.replaceAll("\\n", " / ").replaceAll("\\u2060", "")).sort();
      const name = (id) => document.querySelector('[id*="flowchart-' + id + '-"] .nodeLabel').innerText.split("\\n")[0];
      return {
        nodes: labels(".node .nodeLabel"),
        boxes: labels(".cluster .nodeLabel"),
        edges: db.getEdges().map((edge) => name(edge.start) + " " + (edge.text || "claims") + " " + name(edge.end)),
        tags: [...new Set(all(".nodeLabel *").map((each) => each.localName))].sort(),
      };
    })(${JSON.stringify(text)})`);
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });
  return seen;
}

const gappy = () =>
  new Project({
    "a.py": contracts(
      "#",
      "promise",
      { id: "orphan", requires: "promise" },
      { id: "old", deprecated: "2.0" },
    ),
    "b.py": "# === CONTRACTS ===\n",
    "test_a.py": `${checks("#", "test_it", { id: "test_lost", proves: "ghost" })}def test_it(): pass\ndef test_lost(): pass\ndef test_stray(): pass\n`,
  });

t.test("Mermaid draws every promise, claim, requirement and gap", async (t) => {
  const project = gappy();
  const { status, stdout, stderr } = project.msdmd(["graph"]);
  t.same([status, stderr], [0, ""]);
  t.same(await drawn(stdout), {
    nodes: [
      "b.py / GAP malformed-block",
      "ghost / not declared",
      "old / deprecated",
      "orphan / GAP unproven-contract",
      "promise",
      "test_it",
      "test_lost / GAP unknown-contract",
      "test_stray / GAP undeclared-check",
    ],
    boxes: ["a.py", "b.py", "test_a.py"],
    edges: ["test_it claims promise", "test_lost claims ghost", "orphan requires promise"],
    tags: ["br", "p"],
  });
  const diagram = project.json(["graph"]);
  t.same(schemaErrors("graph", diagram), []);
  t.same(
    diagram.nodes.flatMap(({ gaps }: any) => gaps).sort(),
    project
      .json(["audit"])
      .gaps.map(({ kind }: any) => kind)
      .sort(),
  );
});

t.test("Mermaid shows awkward names as they are", async (t) => {
  const titles = [
    "end",
    'a "b"] --> c; %% d',
    "<img src=x> &amp; #35; <br>",
    "`code` **bold** _slant_ __init__",
    "1. a list",
    "- a list",
    "direction TB",
    "%%{init: {}}%%",
    "fa:fa-user $$x$$",
    "style x fill:#f00;",
    "a \\n b | é 😀",
    "www.example.invalid",
  ];
  const file = '__a__ "[b]".test.mjs';
  const project = new Project({
    "a.js": contracts("//", { id: "old", deprecated: "yes" }),
    [file]: `import { test } from "node:test";\n${titles.map((title) => `test(${JSON.stringify(title)}, () => {});\n`).join("")}`,
  });
  t.same(await drawn(project.msdmd(["graph"]).stdout), {
    nodes: ["old / deprecated", ...titles.map((title) => `${title} / GAP undeclared-check`)].sort(),
    boxes: [file, "a.js"],
    edges: [],
    tags: ["br", "p"],
  });
});

t.test("a part holds what was named and its neighbours, gaps included", async (t) => {
  const project = gappy();
  const part = (...names: string[]) => {
    const { nodes, edges } = project.json(["graph", ...names]);
    return [
      nodes.map(({ id, gaps }: any) => [id, ...gaps].join(" ")),
      edges.map(({ from, to }: any) => `${nodes[from].id} ${nodes[to].id}`),
    ];
  };
  t.same(part("promise"), [
    ["promise", "orphan unproven-contract", "test_it"],
    ["test_it promise", "orphan promise"],
  ]);
  t.same(part("b.py", "old"), [["old", "b.py malformed-block"], []]);
  t.match(project.msdmd(["graph", "promis"]), { status: 2, stdout: "", stderr: /did you mean promise/ });
  t.match(new Project().msdmd(["graph"]), { status: 2, stdout: "", stderr: /no CONTRACTS or CHECKS/ });
});

t.test("a graph too large for Mermaid is whole, and comes with a note", async (t) => {
  const chain = Array.from({ length: 502 }, (_, at) => ({
    id: `c${at}`,
    requires: at ? `c${at - 1}` : "none",
  }));
  const { status, stdout, stderr } = new Project({ "a.py": contracts("#", ...chain) }).msdmd(["graph"]);
  t.same([status, stdout.match(/\|requires\|/g)!.length, stdout.match(/GAP/g)!.length], [0, 501, 502]);
  t.match(stderr, "name ids or paths to see a part");
});
