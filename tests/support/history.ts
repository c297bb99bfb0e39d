// A small library whose history a test writes, one commit at a time.
import { readFileSync } from "node:fs";
import { committed } from "./mutation.js";
import { Project } from "./project.js";

const LIBRARY = `exports.toll = (axles) => {
  return axles * 3;
};

exports.plate = (text) => {
  return text.toUpperCase();
};

exports.lanes = (cars) => {
  return Math.ceil(cars / 10);
};
`;

export const [SOURCE, TESTS] = ["src/road.js", "tests/road.test.js"];

export class Road {
  readonly project = committed(
    new Project({
      "msdmd.json": '{ "undeclared": "none" }',
      [SOURCE]: LIBRARY,
      [TESTS]: `const assert = require("node:assert");\nconst { test } = require("node:test");\nconst road = require("../src/road.js");\n`,
    }),
  );

  read(file: string) {
    return readFileSync(this.project.path(file), "utf8");
  }

  edit(find: string, replace: string) {
    this.project.write({ [SOURCE]: this.read(SOURCE).replace(find, replace) });
    return this;
  }

  test(title: string, actual: string, expected: unknown, call = "test") {
    const added = `\n${call}("${title}", () => {\n  assert.equal(road.${actual}, ${JSON.stringify(expected)});\n});\n`;
    this.project.write({ [TESTS]: this.read(TESTS) + added });
    return this;
  }

  /** Gives the full hash. */
  commit(subject: string) {
    this.project.git("add", "-A");
    this.project.git("commit", "-qm", subject);
    return this.project.git("rev-parse", "HEAD").trim();
  }

  changed() {
    return this.project.git("status", "--porcelain", "-uall").trim();
  }
}
