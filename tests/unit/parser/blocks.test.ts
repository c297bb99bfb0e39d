// === CHECKS ===
// id: check_near_misses
//   proves: block_never_dropped_in_silence
//   call: self::a near miss is a gap at its line
//   mutates: none
//   cleanup: none
//
// id: check_blocks_in_strings
//   proves: blocks_in_strings_are_data
//   call: self::a block in a string declares nothing
//   mutates: none
//   cleanup: none
//
// id: check_prose_is_no_block
//   proves: block_never_dropped_in_silence
//   call: self::headings and prose are no near miss, and a stray line is a warning
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import t from "tap";
import { contracts } from "../../support/blocks.js";
import { brief, graphOf } from "../../support/graph.js";

const clean = (marker: string, id = "promise") => contracts(marker, { id, deprecated: "yes" });

t.test("a near miss is a gap at its line", async (t) => {
  const table: [string, string, number][] = [
    ["=== CONTRACTS ===", "=== CONTRACT ===", 1],
    ["=== CONTRACTS ===", "=== CONTRATCS ===", 1],
    ["=== CONTRACTS ===", "== CONTRACTS ==", 1],
    ["=== CONTRACTS ===", "===CONTRACTS===", 1],
    ["=== CONTRACTS ===", "=== Contracts ===", 1],
    ["=== CONTRACTS ===", "=== CONTRACTS", 1],
    ["=== CONTRACTS ===", "/ === CONTRACTS ===", 1],
    ["=== CONTRACTS ===", "=== PROMISES ===", 6],
    ["=== END CONTRACTS ===", "=== END CONTRACT ===", 6],
    ["=== END CONTRACTS ===", "=== END ===", 6],
    ["=== END CONTRACTS ===", "", 1],
    ["id: promise", "given: early\n// id: promise", 2],
    ["id: promise", "id:", 2],
    ["  then:", "  given: again\n//   then:", 4],
    ["  then:", "  class = safety\n//   then:", 4],
    ["  then:", "  class: a\n<<<<<<< HEAD\n//   since: 1\n=======\n>>>>>>> other\n//   then:", 5],
    ["  then:", "  class: a\nconst code = 1;\n//   then:", 5],
  ];
  for (const [from, to, line] of table) {
    const { gaps } = await graphOf({ "src/a.ts": clean("//").replace(from, to) });
    t.strictSame(brief(gaps), [`malformed-block src/a.ts:${line}`], to);
  }
  const wrongMarker = await graphOf({ "src/a.py": clean("//") });
  t.strictSame(brief(wrongMarker.gaps), ["malformed-block src/a.py:1"]);
  const swallowed = await graphOf({ "src/a.ts": `const text = \`never closed;\n${clean("//")}` });
  t.strictSame(
    swallowed.gaps.map(({ kind }) => kind),
    ["unreadable-file"],
  );
});

t.test("a block in a string declares nothing", async (t) => {
  const [slashes, hashes] = [clean("//", "sample"), clean("#", "sample")];
  const graph = await graphOf({
    "src/template.ts": `const a = \`\${1 + \`x\`}\n${slashes}\`;\n${clean("//", "after_template")}`,
    "src/regex.js": `const tick = /\`/, star = "/*";\n${clean("//", "after_regex")}`,
    "src/view.tsx": `const a = <p>it's\n${slashes}</p>;\n${clean("//", "after_jsx")}`,
    "src/strings.py": `import os\nA = """\n${hashes}"""\ndef f():\n    '''\n${hashes}'''\nB = f"{d["'"]:#x}"\n${clean("#", "after_strings")}`,
    "src/raw.go": `var a = \`\n${slashes}\`\n${clean("//", "after_go")}`,
    "src/raw.rs": `fn f<'a>() { r#"\n${slashes}"#; }\n${clean("//", "after_rust")}`,
    "src/here.sh": `cat <<'TEXT'\n${hashes}TEXT\n${clean("#", "after_shell")}`,
  });
  t.strictSame(graph.gaps, []);
  t.strictSame(
    graph.contracts.map(({ id }) => id).sort(),
    ["go", "jsx", "regex", "rust", "shell", "strings", "template"].map((each) => `after_${each}`),
  );
});

t.test("headings and prose are no near miss, and a stray line is a warning", async (t) => {
  const graph = await graphOf({
    "src/heading.py": `# ===== Checks =====\n# some prose\nx = 1\n# --- end checks ---\n${clean("#", "first")}`,
    "src/prose.ts":
      "// === CONTRACTS ===\n// None yet: this module only re-exports.\n// === END CONTRACTS ===\n",
    "src/stray.ts": clean("//").replace("  then:", "  and more\n//   then:"),
  });
  t.strictSame(graph.gaps, []);
  t.strictSame(brief(graph.warnings), ["ignored-line src/stray.ts:4"]);
});
