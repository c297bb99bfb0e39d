import { execFileSync } from "node:child_process";
import { conforms } from "./conformance.js";
import { TEST_CASE } from "./test-case.js";

conforms({
  ...TEST_CASE,
  prepare(project) {
    // An environment of its own, so that pytest is not installed.
    execFileSync("python3", ["-m", "venv", "--without-pip", project.path(".venv")]);
    return { VIRTUAL_ENV: project.path(".venv") };
  },
  command: (file) => [".venv/bin/python", "-m", "unittest", file],
});
