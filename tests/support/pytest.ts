// Small projects for pytest, which starts sooner than any other runner that msdmd rides along in.
import { checks, contracts } from "./blocks.js";
import { Project } from "./project.js";

export const PYTEST = ["python3", "-m", "pytest"];
export const WITHOUT_PLUGINS = { env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" } };

/** For each tests/test_NAME.py, its checks and its code. */
export function pytestProject(
  files: Record<string, [entries: (string | Record<string, string | number>)[], code: string]>,
) {
  const tests = Object.entries(files).map(([name, [entries, code]]) => [
    `tests/test_${name}.py`,
    `${checks("#", ...entries)}${code}\n`,
  ]);
  return new Project({
    "msdmd.json": '{ "undeclared": "none" }',
    "src/promise.py": contracts("#", "promise"),
    ...Object.fromEntries(tests),
  });
}
