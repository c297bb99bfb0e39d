// Works out how the project itself starts Node for a test file: its folder, variables, flags and loader.
import { pathToFileURL } from "node:url";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { packageFolder } from "./packages.js";
import { isAmong, parseArguments, type ScriptCommand, testCommandsFor } from "./test-script.js";

// === CONTRACTS ===
// id: test_script_flags_apply
//   given: a test script that gives Node flags and variables
//   then: a check runs with them, apart from those that pick tests
//   class: correctness
// === END CONTRACTS ===

export interface NodeCommand {
  cwd: string;
  env: Record<string, string>;
  /** Each as one word. Those that pick tests, report, watch or debug are left out. */
  flags: string[];
  /** Whether the project brings its own way to load TypeScript. */
  hasLoader: boolean;
}

const TAKES_VALUE =
  /^--(?:import|require|(?:experimental-)?loader|conditions|env-file(?:-if-exists)?|disable-warning|tsconfig|(?:experimental-)?test-(?:reporter(?:-destination)?|(?:name|skip)-pattern|concurrency|timeout|shard|isolation|global-setup|rerun-failures|coverage-\w+))$/;
const KEPT_TEST_FLAG =
  /^--(?:experimental-)?test-(?:module-mocks|snapshots|concurrency|timeout|isolation|global-setup|force-exit)\b/;
const LEFT_OUT = /^--(?:(?:experimental-)?test\b|watch|inspect|tsconfig|no-cache|run\b)|^-\w$/;
const STRIPS_TYPES = /^--experimental-(?:strip|transform)-types$/;
const LOADER =
  /(?:^|[\s=/"'[])(tsx|ts-node|tsimp|jiti|esbuild-register|@swc-node\/register|@babel\/register|@oxc-node\/core)(?![\w.-])/;

/** For a file that Node runs itself, with or without `--test`. `file` is absolute. */
export function nodeCommandFor(file: string, root: string): NodeCommand {
  const runsFile = ({ program, args, cwd }: ScriptCommand): boolean => {
    const { flags, operands } = nodeArguments(args);
    const isRunner = flags.includes("--test") || operands.length > 0;
    return (program === "node" || program === "tsx") && isRunner && isAmong(operands, file, cwd);
  };
  return nodeCommandOf(
    testCommandsFor(file, root).find(runsFile) ?? { cwd: root, env: {}, program: "node", args: [] },
  );
}

/** `args` are Node's own, or those of tsx. */
export function nodeCommandOf({ cwd, env, program, args }: ScriptCommand): NodeCommand {
  const from = join(cwd, "package.json");
  const given = nodeArguments(args).flags;
  // Where the script's loader is not installed, or this Node has none, msdmd's own takes its place.
  const isUsable = (flag: string): boolean =>
    STRIPS_TYPES.test(flag)
      ? process.allowedNodeEnvironmentFlags.has(flag)
      : !LOADER.test(flag) || namesLoader(flag, cwd);
  const flags = given.filter((flag) => (KEPT_TEST_FLAG.test(flag) || !LEFT_OUT.test(flag)) && isUsable(flag));
  const tsx = program === "tsx" && packageFolder("tsx", from) && createRequire(from).resolve("tsx");
  const tsconfig = given.find((flag) => flag.startsWith("--tsconfig="))?.replace("--tsconfig=", "");
  const options = [...flags, env["NODE_OPTIONS"] ?? process.env["NODE_OPTIONS"] ?? ""];
  return {
    cwd,
    env: { ...env, ...(tsconfig && { TSX_TSCONFIG_PATH: resolve(cwd, tsconfig) }) },
    flags: [...(tsx ? [`--import=${pathToFileURL(tsx).href}`] : []), ...flags],
    hasLoader: !!tsx || options.some((each) => STRIPS_TYPES.test(each) || namesLoader(each, cwd)),
  };
}

/** Whether the text names a loader of TypeScript that is installed. */
export function namesLoader(text: string, cwd: string): boolean {
  const name = LOADER.exec(text)?.[1];
  return !!name && !!packageFolder(name, join(cwd, "package.json"));
}

function nodeArguments(args: string[]): ReturnType<typeof parseArguments> {
  return parseArguments(args, TAKES_VALUE, { "-r": "--require", "-C": "--conditions" });
}
