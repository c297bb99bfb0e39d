// The layering rule: each folder of src/ may import itself and the folders listed for it.
const CORE = ["model", "project", "parser", "audit", "executor", "evidence", "mutation"];
const PLUG_INS = ["languages", "frameworks"];

const MAY_IMPORT = {
  model: [],
  pretense: [],
  project: ["model", ...PLUG_INS],
  parser: ["model", ...PLUG_INS],
  audit: ["model", "parser", ...PLUG_INS],
  executor: ["model", "project", "languages"],
  evidence: ["model", "project", ...PLUG_INS],
  mutation: ["model", "project", "parser", "executor", ...PLUG_INS],
  child: ["model"],
  languages: [...CORE, "child", "frameworks"],
  frameworks: [...CORE, "child", "languages"],
  session: [...CORE, ...PLUG_INS],
  formats: ["model", "audit"],
  output: ["model", "project", "evidence", "languages", "formats"],
  commands: [...CORE, ...PLUG_INS, "pretense", "session", "formats", "output", "servers"],
  servers: [...CORE, ...PLUG_INS, "session", "formats", "output", "commands"],
  cli: ["model", "output", "commands"],
};

const folders = (names) => `^src/(${names.join("|")})/`;

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([layer, allowed]) => ({
      name: `layer-${layer}`,
      from: { path: folders([layer]) },
      to: { path: "^src/", pathNot: folders([layer, ...allowed]) },
    })),
    {
      // tests/unit/structure.test.ts keeps the core from spelling their names.
      name: "core-knows-only-the-lists",
      from: { path: "^src/", pathNot: folders(PLUG_INS) },
      to: { path: `${folders(PLUG_INS)}[^/]+/` },
    },
    {
      name: "framework-stands-alone",
      from: { path: "^src/frameworks/([^/]+)/" },
      to: { path: "^src/frameworks/[^/]+/", pathNot: "^src/frameworks/$1/" },
    },
    {
      name: "language-names-no-framework",
      from: { path: folders(["languages"]) },
      to: { path: "^src/frameworks/[^/]+/" },
    },
    {
      name: "public-api",
      from: { path: "^src/index\\.ts$" },
      to: { path: "^src/", pathNot: folders(["model", "parser", "session"]) },
    },
    {
      name: "pure-layers",
      from: { path: folders(["parser", "audit"]) },
      to: { dependencyTypes: ["core"], path: "^(node:)?(fs|child_process|net|os|process)" },
    },
    {
      name: "unknown-layer",
      from: { path: "^src/", pathNot: [folders(Object.keys(MAY_IMPORT)), "^src/index\\.ts$"] },
      to: {},
    },
    { name: "no-cycles", from: {}, to: { circular: true } },
  ].map((rule) => ({ ...rule, severity: "error" })),
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
