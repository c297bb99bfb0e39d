// Go checks run with the `go` that is on PATH.
import { spawnSync } from "node:child_process";
import type { HostRules } from "../host.js";

export const host: HostRules = {
  runtimeName: "go",
  needsUtf8: true,
  version: (root) =>
    /\d\S*/.exec(spawnSync("go", ["env", "GOVERSION"], { cwd: root, encoding: "utf8" }).stdout ?? "")?.[0],
};
