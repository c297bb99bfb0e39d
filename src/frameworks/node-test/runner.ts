// How msdmd recognises and starts node:test. It also takes the plain functions that no other framework claims.
import { join } from "node:path";
import { IMPORTED, type RunnerKind } from "../../executor/runner.js";
import {
  argumentsForFiles,
  argumentsForPlainFunctions,
} from "../../languages/javascript/runtime/node-arguments.js";
import { nodeCommandFor } from "../../languages/javascript/runtime/node-command.js";
import { locateInNode, type NodeFramework } from "../../languages/javascript/runtime/node-runner.js";
import { canStayWarm, WarmNode } from "./warm.js";

const [OLDEST, NEWEST] = [20, 26];

export const runner: RunnerKind = {
  name: "node:test",
  language: "javascript",
  matchScore: (_file, { framework = "node:test" }) => (framework === "node:test" ? IMPORTED : 1),
  locate(file, context) {
    const { node } = process.versions;
    if (parseInt(node) > NEWEST)
      return `msdmd drives node:test in Node ${OLDEST} to ${NEWEST}, and this is ${node}: upgrade msdmd, or run it with Node ${NEWEST}`;
    const path = join(context.root, file);
    const command = nodeCommandFor(path, context.root);
    const framework: NodeFramework = {
      name: "node-test",
      versions: {},
      command,
      plainArgumentsFor: argumentsForPlainFunctions,
      argumentsFor: argumentsForFiles,
      openWarm: canStayWarm(command) ? () => new WarmNode(context, command) : undefined,
    };
    return locateInNode(framework, path, context);
  },
};
