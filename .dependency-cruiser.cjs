// The layering rule: each folder of src/ may import itself and the folders listed for it.
const MAY_IMPORT = {
  model: [],
  project: ["model"],
  parser: ["model"],
  audit: ["model", "parser"],
  executor: ["model"],
  harness: ["model"],
  evidence: ["model", "project"],
  mutation: ["model", "project", "parser", "executor"],
  report: ["model"],
  pretense: [],
  workflows: [
    "model",
    "project",
    "parser",
    "audit",
    "executor",
    "evidence",
    "mutation",
    "report",
    "pretense",
  ],
  cli: ["model", "workflows", "report"],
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
      name: "harness-shares-only-types",
      from: { path: folders(["harness"]) },
      to: { path: folders(["model"]), dependencyTypesNot: ["type-only"] },
    },
    {
      name: "public-api",
      from: { path: "^src/index\\.ts$" },
      to: { path: "^src/", pathNot: folders(["model", "parser", "workflows"]) },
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
    { name: "no-cycles", from: {}, to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } } },
  ].map((rule) => ({ ...rule, severity: "error" })),
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
