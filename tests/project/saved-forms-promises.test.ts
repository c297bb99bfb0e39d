// === CHECKS ===
// id: check_saved_forms_audit
//   proves: saved_forms_read_alike
//   call: self::every form of a source and its test declares the same
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_saved_forms_coding_lines
//   proves: saved_forms_read_alike
//   call: self::a coding line is followed, by any of Python's names
//   requires: python3
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_saved_forms_formatters
//   proves: saved_forms_read_alike
//   call: self::prettier and black change no declaration and no gap
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_damaged_forms_are_named
//   proves: block_never_dropped_in_silence
//   call: self::a form that cannot be read is a gap that names the cause
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { readFileSync } from "node:fs";
import { format } from "prettier";
import t from "tap";
import { named } from "../support/adoption.js";
import { block, checks, contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";
import { ENCODED, encoded, type Form, LOADABLE } from "../support/saved.js";

const PROMISE = { given: "a “café” for 3 € – or less", then: "the total is: déjà payé", class: "money" };

const inBlock = (change: (line: string) => string) => (text: string) =>
  text.replace(/^(?:#|\/\/).*/gm, change);
const unmarked = (text: string, lead: string) => text.replace(/^(?:#|\/\/) /gm, lead);
const wrapped = (open: string, lead: string, close: string) => (text: string) =>
  text.replace(/(?:^(?:#|\/\/).*\n)+/m, (lines) => `${open}${unmarked(lines, lead)}${close}\n`);

const TYPED: Record<string, Form> = {
  tabs: inBlock((line) => line.replace("   ", "\t")),
  no_break_spaces: inBlock((line) => line.replace(/(?<=^\W*|^[^:]*:|=|END) /g, "\u00A0")),
  ideographic_space: inBlock((line) => line.replace("   ", " \u3000")),
  indented: inBlock((line) => `    ${line}`),
  no_space_after_marker: inBlock((line) => line.replace(" ", "")),
  fields_not_indented: inBlock((line) => line.replace("   ", " ")),
  capitals: inBlock((line) => line.replace(/\w+:/, (name) => name.toUpperCase())),
  space_before_colon: inBlock((line) => line.replace(":", " :")),
  no_space_after_colon: inBlock((line) => line.replace(": ", ":")),
  wrapped_value: inBlock((line) => line.replace(/^(\S+)(.* the) (total)/, "$1$2\n$1      $3")),
  blank_lines: inBlock((line) => `${line}\n`),
  zero_width_spaces: inBlock((line) => `${line.replace(" ", " \u200B")}\u200B`),
  direction_marks: inBlock((line) => `${line.replace(" ", " \u200E")}\u200F`),
};

const LANGUAGES = {
  ts: {
    marker: "//",
    code: "export function testÉté() {}\n",
    call: "testÉté",
    forms: {
      block_comment: wrapped("/*\n", "", "*/"),
      doc_comment: wrapped("/**\n", " * ", " */"),
      comment_on_each_line: inBlock((line) => `/* ${line.slice(3)} */`),
    },
  },
  py: {
    marker: "#",
    code: "def test_été_µ(): pass\n",
    call: "test_été_µ",
    forms: {
      docstring: wrapped('"""A module.\n\n', "", '"""'),
      raw_docstring: wrapped("r'''", "# ", "'''"),
      decomposed_name: (text: string) => text.replace(/def .*/, (line) => line.normalize("NFD")),
    },
  },
};

const declared = (entries: { id: string; fields: object }[]) =>
  Object.fromEntries(entries.map(({ id, fields }) => [id, fields]));

t.test("every form of a source and its test declares the same", async (t) => {
  const project = new Project();
  const expected = { contracts: {}, checks: {} };
  for (const [extension, { marker, code, call, forms }] of Object.entries(LANGUAGES)) {
    for (const [name, save] of Object.entries({ ...LOADABLE, ...ENCODED, ...TYPED, ...forms })) {
      const id = `${extension}_${name}`;
      const check = { proves: id, call: `self::${call}`, mutates: "none", cleanup: "none" };
      project.write({
        [`src/${id}.${extension}`]: save(block(marker, "CONTRACTS", [{ id, ...PROMISE }])),
        [`tests/${id}_test.${extension}`]: save(
          block(marker, "CHECKS", [{ id: `check_${id}`, ...check }]) + code,
        ),
      });
      Object.assign(expected.contracts, { [id]: PROMISE });
      Object.assign(expected.checks, { [`check_${id}`]: { ...check, call: check.call.normalize("NFKC") } });
    }
  }
  const report = project.json(["audit", "--strict"]);
  t.strictSame(
    [...report.gaps, ...report.warnings].map(({ message }) => message),
    [],
  );
  t.strictSame({ contracts: declared(report.contracts), checks: declared(report.checks) }, expected);
  t.equal(report.status, 0);
});

t.test("a coding line is followed, by any of Python's names", async (t) => {
  // In the East Asian encodings, the last character's second byte is a backslash, or may be taken for one.
  const words = {
    "latin-1": "été",
    cp1252: "cœur",
    iso8859_15: "cœur",
    latin9: "cœur",
    mac_roman: "cœur",
    cp1250: "łódź",
    cp1251: "сумма",
    koi8_r: "сумма",
    shift_jis: "合計表",
    cp932: "合計表",
    euc_jp: "合計表",
    cp936: "总计乗",
    cp950: "成功",
    cp949: "합계",
  };
  const project = new Project({ "src/app.py": contracts("#", "promise") });
  const expected = Object.entries(words).map(([codec, word], at) => {
    const entry = { id: `check_${String(at).padStart(2, "0")}`, call: `self::test_${word}` };
    const text = `# -*- coding: ${codec} -*-\n${checks("#", entry)}def test_${word}(): assert "${word}"\n`;
    project.write({ [`tests/test_${entry.id}.py`]: encoded(text, codec) });
    return entry.call;
  });
  const report = project.json(["audit"]);
  t.strictSame(named(report.gaps), []);
  t.strictSame(
    report.checks.map(({ fields }) => fields.call),
    expected,
  );
});

t.test("prettier and black change no declaration and no gap", async (t) => {
  const sample = (name: string) =>
    readFileSync(new URL(`../fixtures/formatters/${name}`, import.meta.url), "utf8");
  const answer = (script: string, python: string) => {
    const report = new Project({ "a.test.ts": script, "test_a.py": python }).json(["audit"]);
    return [declared(report.contracts), declared(report.checks), named(report.gaps)];
  };
  const typed = answer(sample("typed.ts.txt"), sample("typed.py.txt"));
  t.strictSame(
    [Object.keys(typed[0]!), Object.keys(typed[1]!), typed[2]],
    [
      ["script_promise", "python_promise"],
      ["check_arrow", "check_title", "check_method", "check_function"],
      [
        "undeclared-check isn't declared",
        'undeclared-check "case"+label(n,1)',
        "undeclared-check test_undeclared",
      ],
    ],
  );
  for (const style of [
    {},
    { printWidth: 20, useTabs: true, semi: false, singleQuote: true, endOfLine: "crlf" } as const,
  ]) {
    const script = await format(sample("typed.ts.txt"), { parser: "typescript", ...style });
    t.strictSame(answer(script, sample("after-black.py.txt")), typed);
  }
});

t.test("a form that cannot be read is a gap that names the cause", async (t) => {
  const text = contracts("#", "promise");
  const fences = (change: string) => text.replace(/===.*/g, change);
  const table: Record<string, [string | Buffer, RegExp]> = {
    utf32: [encoded(text, "utf-32"), /encoding other than UTF-8/],
    utf16_unmarked: [Buffer.from(text, "utf16le"), /UTF-16 with a byte-order mark/],
    edited_on_two_systems: [
      Buffer.concat([Buffer.from("# é\n"), Buffer.from(`# é\n${text}`, "latin1")]),
      /mixes UTF-8 with another encoding, first on line 2/,
    ],
    unknown_coding_line: [
      encoded(`# coding: cp850\n# é\n${text}`, "cp850"),
      /is in cp850, which msdmd cannot/,
    ],
    appended_by_powershell: [
      Buffer.concat([Buffer.from("x = 1\n".repeat(2000)), Buffer.from(text, "utf16le")]),
      /partly in UTF-16/,
    ],
    appended_to_utf16: [
      Buffer.concat([Buffer.from("\uFEFFx = 1\n", "utf16le"), Buffer.from(text)]),
      /partly in UTF-16/,
    ],
    lower_case_fences: [text.toLowerCase(), /misspelt fence/],
    remark_after_fences: [fences("$&  # noqa: E266"), /misspelt fence/],
    full_stop_after_fences: [fences("$&."), /misspelt fence/],
    full_width_fences: [text.replaceAll("=", "＝"), /misspelt fence/],
    coloured_fences: [fences("\u001B[32m$&\u001B[0m"), /misspelt fence/],
    copied_from_a_diff: [text.replace(/^#/gm, "+#"), /misspelt fence/],
    copied_from_a_mail: [text.replace(/^#/gm, "# >"), /misspelt fence/],
    commented_out: [text.replace(/^#/gm, "# #"), /misspelt fence/],
    other_marker: [contracts("//", "promise"), /misspelt fence/],
    refilled_by_an_editor: [`# ${unmarked(text, "").replace(/\s+/g, " ")}\n`, /misspelt fence/],
  };
  const files = Object.entries(table).map(([name, [content]]) => [`${name}.py`, content]);
  const { gaps, status } = new Project(Object.fromEntries(files)).json(["audit"]);
  t.equal(status, 1);
  for (const [name, [, cause]] of Object.entries(table)) {
    const messages = gaps.filter(({ file }) => file === `${name}.py`).map(({ message }) => message);
    t.match(messages.join("\n"), cause, name);
  }
});
