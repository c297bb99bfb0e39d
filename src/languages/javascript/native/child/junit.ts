// Reads the tests from a JUnit report.
import { existsSync, readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { SaxesParser } from "saxes";

export interface JunitCase {
  /** The names of the suites around it, outermost first. The first is that of its file. */
  suites: string[];
  name: string;
  line: number | undefined;
  /** Its `failure`, `error`, `skipped` and other such elements. */
  marks: { kind: string; attributes: Record<string, string>; text: string }[];
}

/** Undefined where the runner wrote no whole report. */
export function readJunit(file: string): JunitCase[] | undefined {
  if (!existsSync(file)) return undefined;
  const [parser, cases, suites] = [new SaxesParser(), [] as JunitCase[], [] as string[]];
  let current: JunitCase | undefined;
  parser.on("opentag", ({ name: kind, attributes }) => {
    const { name = "", line } = attributes;
    if (current) current.marks.push({ kind, attributes, text: "" });
    else if (kind === "testsuite") suites.push(name);
    else if (kind === "testcase")
      cases.push((current = { suites: [...suites], name, line: line ? Number(line) : undefined, marks: [] }));
  });
  parser.on("text", (text) => {
    const mark = current?.marks.at(-1);
    if (mark) mark.text += text;
  });
  parser.on("closetag", ({ name: kind }) => {
    if (kind === "testcase") current = undefined;
    else if (kind === "testsuite") suites.pop();
  });
  try {
    // An older deno leaves its colours in the report, though XML allows no such characters.
    parser.write(stripVTControlCharacters(readFileSync(file, "utf8"))).close();
    return cases;
  } catch {
    return undefined;
  }
}
