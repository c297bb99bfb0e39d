// Small projects for mutation, and short forms of its report.
import { checks, contracts } from "./blocks.js";
import { falsifiers } from "./falsifiers.js";
import { Project } from "./project.js";

/** So that no verdict depends on how busy the machine is. */
export const MUTATE = ["mutate", "--timeout-scale", "10"];

export function verifiedIn(report) {
  return report.contracts.filter(({ verified }) => verified).map(({ id }) => id);
}

export function killersIn(report) {
  return report.contracts.filter(({ killed }) => killed > 0).map(({ id }) => id);
}

/** By contract, what became of each falsifier. */
export function fatesIn(report) {
  const fateOf = (each) => each.cause ?? (each.blunt ? "blunt" : each.status);
  return Object.fromEntries(report.contracts.map(({ id, falsifiers: own }) => [id, own.map(fateOf).join()]));
}

/** `javascriptPair` with falsifiers, each of which is [find, replace], with any further keys after those. */
export function situation(id: string, code: string, body: string, ...edits) {
  return {
    ...javascriptPair(id, code, body),
    ...falsifiers(id, ...edits.map((edit) => [`src/${id}.js`, ...edit])),
  };
}

/** Each mutant as `line: changed line → status`. */
export function fates(report) {
  return report.mutants.map(({ diff, status }) => `${diff.split("\n+ ").at(-1)} → ${status}`);
}

/** A module NAME.js with the contract NAME, and a test file whose one check has this body. */
export function javascriptPair(name: string, code: string, body: string) {
  return {
    [`src/${name}.js`]: contracts("//", name) + code,
    [`tests/${name}.test.js`]: `${checks("//", { id: `check_${name}`, proves: name })}const assert = require("node:assert/strict");
const subject = require("../src/${name}.js");
async function check_${name}() {
${body}
}`,
  };
}

export function doubling(...names: string[]) {
  const pairs = names.map((name) =>
    javascriptPair(name, "exports.double = (n) => n * 2;", "assert.equal(subject.double(4), 8);"),
  );
  return new Project(Object.assign({}, ...pairs));
}

/** For each of these modules of `doubling`, a falsifier that its check catches. */
export function tripling(...names: string[]) {
  return Object.assign({}, ...names.map((name) => falsifiers(name, [`src/${name}.js`, "n * 2", "n * 3"])));
}

export function committed(project: Project) {
  project.git("init", "--quiet");
  project.git("add", ".");
  project.git("commit", "--quiet", "-m", "first");
  return project;
}
