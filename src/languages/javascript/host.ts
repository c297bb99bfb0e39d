// JavaScript checks run on the Node that runs msdmd.
import { join } from "node:path";
import type { HostRules } from "../host.js";

export const host: HostRules = {
  runtimeName: "node",
  withheld: /^(?:NODE_TEST_CONTEXT|TAP_(?:CHILD_ID|GREP|ONLY|INVERT))$/,
  needsUtf8: true,
  toolFolders: (root) => [join(root, "node_modules/.bin")],
  programs: () => ({ node: process.execPath }),
  version: () => process.versions.node,
};
