// A project that is tested, unless it says otherwise, by one of the runners which msdmd's own packages do not hold.
import { otherRunners, withPackages } from "../../conformance/describe-it.js";
import { committed, repository } from "../../support/adoption.js";
import { checks, contracts } from "../../support/blocks.js";

export const named = (...titles: string[]) =>
  checks("//", ...titles.map((id) => ({ id, call: `self::${id}` })));

export function projectWith(files: Record<string, string>, test: string, packages = otherRunners) {
  const project = repository({
    ".gitignore": "node_modules\ntest-results\n",
    "msdmd.json": '{ "undeclared": "none", "timeout": 120 }',
    "promise.sql": contracts("--", "promise"),
    ...files,
  });
  withPackages(project, { type: "module", scripts: { test } }, packages);
  return committed(project);
}
