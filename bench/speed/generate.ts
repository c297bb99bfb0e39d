// Writes synthetic projects: modules with contracts, each with a test file whose checks pass.
export type Language = "typescript" | "python";

export interface Shape {
  /** Taken in turn. */
  languages: Language[];
  /** There are as many test files. */
  modules: number;
  /** In each module, with one check apiece. */
  contracts: number;
}

/** Each file has this many functions, with or without contracts, which makes it about 100 lines long. */
const FUNCTIONS = 10;

export function* projectOf({ languages, modules, contracts }: Shape): Generator<[string, string]> {
  yield ["package.json", '{ "type": "module" }\n'];
  yield [".gitignore", "node_modules\n__pycache__\n.pytest_cache\n"];
  yield ["pytest.ini", "[pytest]\npythonpath = .\n"];
  for (let module = 0; module < modules; module++) {
    const write = languages[module % languages.length] === "python" ? pythonPair : typescriptPair;
    const names = Array.from({ length: FUNCTIONS }, (_, at) => `price_${module}_${at}`);
    yield* write(`area${Math.floor(module / 50)}`, `module${module}`, names, contracts);
  }
}

function typescriptPair(
  area: string,
  module: string,
  names: string[],
  contracts: number,
): [string, string][] {
  const promised = names.slice(0, contracts);
  const functions = names.map(
    (name) => `/** The total in cents, less a tenth from ten items on. */
export function ${name}(lines: { cents: number; count: number }[]): number {
  let total = 0;
  for (const { cents, count } of lines) {
    if (count < 0) throw new RangeError(\`a count of \${count} is below zero\`);
    total += count >= 10 ? (cents * count * 9) / 10 : cents * count;
  }
  return total;
}
`,
  );
  const body = (name: string): string => `() => {
  const lines = [
    { cents: 100, count: 10 },
    { cents: 25, count: 2 },
  ];
  assert.equal(${name}(lines), 950);
  assert.throws(() => ${name}([{ cents: 1, count: -1 }]), /below zero/);
}`;
  const tests = names.map((name, at) =>
    at < contracts
      ? `test("${name} sums", ${body(name)});\n`
      : `export const sample_${name} = ${body(name)};\n`,
  );
  const imports = `import assert from "node:assert/strict";
import test from "node:test";
import { ${names.join(", ")} } from "../../src/${area}/${module}.js";
`;
  return [
    [`src/${area}/${module}.ts`, [contractsBlock("//", promised), ...functions].join("\n")],
    [
      `tests/${area}/${module}.test.ts`,
      [checksBlock("//", promised, (name) => `${name} sums`), imports, ...tests].join("\n"),
    ],
  ];
}

function pythonPair(area: string, module: string, names: string[], contracts: number): [string, string][] {
  const promised = names.slice(0, contracts);
  const functions = names.map(
    (name) => `def ${name}(lines: list) -> int:
    """The total in cents, less a tenth from ten items on."""
    total = 0
    for cents, count in lines:
        if count < 0:
            raise ValueError(f"a count of {count} is below zero")
        total += cents * count * 9 // 10 if count >= 10 else cents * count
    return total
`,
  );
  const tests = names.map(
    (name, at) => `def ${at < contracts ? "test" : "sample"}_${name}():
    lines = [
        (100, 10),
        (25, 2),
    ]
    assert ${name}(lines) == 950
    with pytest.raises(ValueError, match="below zero"):
        ${name}([(1, -1)])
`,
  );
  const imports = `import pytest\n\nfrom shop.${area}.${module} import ${names.join(", ")}\n`;
  return [
    [`shop/${area}/${module}.py`, [contractsBlock("#", promised), ...functions].join("\n\n")],
    [
      `tests/${area}/test_${module}.py`,
      [checksBlock("#", promised, (name) => `test_${name}`), imports, ...tests].join("\n\n"),
    ],
  ];
}

function contractsBlock(marker: string, names: string[]): string {
  const entry = (name: string): string[] => [
    `id: ${name}_sums`,
    "  given: lines with a price and a count",
    "  then: the total is their sum, less the discount",
    "  class: pricing",
  ];
  return block(marker, "CONTRACTS", names.flatMap(entry));
}

function checksBlock(marker: string, names: string[], callOf: (name: string) => string): string {
  const entry = (name: string): string[] => [
    `id: check_${name}`,
    `  proves: ${name}_sums`,
    `  call: self::${callOf(name)}`,
    "  mutates: none",
    "  cleanup: none",
  ];
  return block(marker, "CHECKS", names.flatMap(entry));
}

function block(marker: string, name: string, lines: string[]): string {
  return [`=== ${name} ===`, ...lines, `=== END ${name} ===`].map((line) => `${marker} ${line}\n`).join("");
}
