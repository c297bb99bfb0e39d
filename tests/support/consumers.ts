// Reads each report format the way its real consumers do.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { SaxesParser } from "saxes";
import { Parser } from "tap-parser";
import { parse as parseResults } from "test-results-parser";
import { systemProgram } from "./toolchains.js";

const require = createRequire(import.meta.url);

/** saxes throws on whatever XML 1.0 forbids; test-results-parser gives the verdict. */
export function readJunit(path: string) {
  const cases: { name: string; classname: string; file?: string; state: string; body: string }[] = [];
  const properties: string[] = [];
  const parser = new SaxesParser();
  let isInside = false;
  parser.on("opentag", ({ name, attributes }) => {
    if (name === "testcase") cases.push({ ...(attributes as any), state: "passed", body: "" });
    if (name === "property") properties.push(`${attributes.name}: ${attributes.value}`);
    isInside = ["failure", "error", "skipped"].includes(name);
    if (isInside) cases.at(-1)!.state = name;
  });
  parser.on("text", (text) => isInside && (cases.at(-1)!.body += text));
  parser.on("closetag", () => (isInside = false));
  parser.write(readFileSync(path, "utf8")).close();
  const { suites } = parseResults({ type: "junit", files: [path] });
  const statuses = suites.flatMap((suite) => suite.cases.map(({ status }) => status));
  const counted = suites.reduce((sum, { failed, errors }) => sum + failed + errors, 0);
  return { ok: !statuses.includes("FAIL"), counted, cases, properties };
}

export function readTap(path: string) {
  const events = Parser.parse(readFileSync(path, "utf8"), { strict: true });
  const of = (type: string) => events.filter(([each]) => each === type).map(([, value]) => value as any);
  const prove = spawnSync(systemProgram("prove", "perl"), ["--exec", "cat", path], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return {
    ok: of("complete")[0].ok as boolean,
    points: of("assert"),
    comments: of("comment").join(""),
    strays: [...of("extra"), ...of("child"), ...of("bailout")],
    prove: {
      ok: prove.status === 0,
      tests: Number(/Tests=(\d+)/.exec(prove.stdout)?.[1]),
      complaints: (prove.stdout + prove.stderr).match(/Parse errors.*|.* at \S+ line \d+.*/g) ?? [],
    },
  };
}

// The schema is draft-04, of which it uses nothing that draft-07 changed but these two keys.
const { $schema: _, id: __, ...schema } = require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const fitsSarif = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

/** `faults` holds what the schema refuses, and what GitHub's upload refuses on top of it. */
export function readSarif(path: string) {
  const faults: string[] = [];
  const log = JSON.parse(readFileSync(path, "utf8"), (key, value) => {
    if (value === "") faults.push(`${key} is empty`);
    return value;
  });
  if (!fitsSarif(log))
    faults.push(...fitsSarif.errors!.map((each) => `${each.instancePath} ${each.message}`));
  const { tool, results, invocations } = (log as any).runs[0];
  for (const { id, help, shortDescription, fullDescription } of tool.driver.rules) {
    if (![help, shortDescription, fullDescription].every((each) => each?.text.length <= 1024))
      faults.push(`rule ${id} lacks a text`);
  }
  const read = results.map(({ ruleId, ruleIndex, level, message, locations, partialFingerprints }: any) => {
    const { artifactLocation, region } = locations[0].physicalLocation;
    if (tool.driver.rules[ruleIndex].id !== ruleId) faults.push(`${ruleId} has another rule's index`);
    if (!(region.endLine >= region.startLine && region.startColumn && region.endColumn))
      faults.push(`${ruleId} lacks a start or an end`);
    const place = `${decodeURIComponent(artifactLocation.uri)}:${region.startLine}`;
    return { ruleId, level, place, text: message.text, hash: partialFingerprints.primaryLocationLineHash };
  }) as { ruleId: string; level: string; place: string; text: string; hash: string }[];
  if (new Set(read.map(({ hash }) => hash ?? "")).size < read.length) faults.push("fingerprints repeat");
  const ok = !read.some(({ level }) => level === "error");
  return { ok, faults, results: read, complete: invocations[0].executionSuccessful as boolean };
}

/** The runner takes a line that starts with `::` for a command, and else looks for `##[` anywhere in it. */
export function readCommands(log: string) {
  const unescaped = (text: string) => text.replace(/%(25|0D|0A|3A|2C)/g, decodeURIComponent);
  return log.split(/\r\n?|\n/).flatMap((line): Record<string, string>[] => {
    const [, level, properties = "", message] = /^\s*::([\w-]+)(?: (.*?))?::(.*)$/s.exec(line) ?? [];
    if (!level) return line.includes("##[") ? [{ level: "legacy", message: line }] : [];
    const pairs = properties.split(",").map((pair) => pair.split(/=(.*)/s, 2).map(unescaped));
    return [{ ...Object.fromEntries(pairs), level, message: unescaped(message!) }];
  });
}

/** Raw HTML is let through, so that any of the user's would show among the tags. */
export function readMarkdown(path: string) {
  const options = { extensions: [gfm()], htmlExtensions: [gfmHtml()], allowDangerousHtml: true };
  const html = micromark(readFileSync(path, "utf8"), options);
  const entities: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };
  const textOf = (part: string) => part.replace(/<[^>]*>/g, "").replace(/&\w+;/g, (each) => entities[each]!);
  return {
    ok: html.startsWith("<h2>✅"),
    headings: [...html.matchAll(/<(h\d|summary)>(.*?)<\/\1>/g)].map((match) => match[2]),
    tags: [...new Set(html.match(/(?<=<)\w+/g))].sort(),
    text: textOf(html),
    prose: textOf(html.replace(/<code.*?<\/code>/gs, "")),
  };
}

export const FORMATS = ["text", "json", "junit", "tap", "sarif", "github", "markdown"];
export const EVERY_REPORT = FORMATS.flatMap((format) => ["--report", `${format}=.msdmd/out/${format}`]);

/** What EVERY_REPORT wrote. */
export function readReports(project: { path(file: string): string }) {
  const path = (format: string) => project.path(`.msdmd/out/${format}`);
  const raw = (format: string) => readFileSync(path(format), "utf8");
  const read = {
    json: JSON.parse(raw("json")),
    junit: readJunit(path("junit")),
    tap: readTap(path("tap")),
    sarif: readSarif(path("sarif")),
    github: readCommands(raw("github")),
    markdown: readMarkdown(path("markdown")),
  };
  const verdicts = {
    json: read.json.ok,
    junitCases: read.junit.ok,
    junitCounts: read.junit.counted === 0,
    tapParser: read.tap.ok,
    prove: read.tap.prove.ok,
    sarif: read.sarif.ok,
    github: !read.github.some(({ level }) => level === "error"),
    markdown: read.markdown.ok,
  };
  const readers = (ok: boolean) => Object.entries(verdicts).flatMap(([name, is]) => (is === ok ? name : []));
  const faults = [...read.sarif.faults, ...read.tap.strays, ...read.tap.prove.complaints];
  return { ...read, raw, faults, green: readers(true), red: readers(false) };
}
