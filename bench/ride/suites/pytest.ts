// 50 Python modules and 1,000 pytest tests, half of them cases of parametrized functions, each of a few milliseconds.
import { repositoryOf } from "../../speed/scratch.js";
import type { Suite } from "../suite.js";

const [MODULES, FUNCTIONS] = [50, 11];

export const suite: Suite = {
  create: () =>
    repositoryOf("pytest", [
      ["pytest.ini", "[pytest]\npythonpath = .\ntestpaths = tests\n"],
      [".gitignore", "__pycache__\n"],
      ["shop/__init__.py", ""],
      [
        "tests/conftest.py",
        "import pytest\n\n@pytest.fixture\ndef rows():\n    return [{'id': n, 'price': n % 97} for n in range(2500)]\n",
      ],
      ...Array.from({ length: MODULES }, (_, at): [string, string][] => [
        [`shop/part${at}.py`, moduleOf(at)],
        [`tests/test_part${at}.py`, testsOf(at)],
      ]).flat(),
    ]),
  command: ["python3", "-m", "pytest", "-q"],
  prints: /1000 passed/,
  checks: MODULES * FUNCTIONS,
  edited: ["shop/part7.py", "#"],
};

function moduleOf(at: number): string {
  return `# === CONTRACTS ===
# id: part${at}_totals
#   given: rows with prices
#   then: their total includes the fee
# === END CONTRACTS ===
import json

def total(rows, fee):
    return sum(row["price"] for row in json.loads(json.dumps(rows))) + fee
`;
}

function testsOf(at: number): string {
  const names = Array.from({ length: FUNCTIONS }, (_, each) => `test_total_${each}`);
  const entries = names.map(
    (name) =>
      `# id: check_${at}_${name}\n#   proves: part${at}_totals\n#   call: self::${name}\n#   mutates: none\n#   cleanup: none\n`,
  );
  const tests = names.map((name, each) => {
    const head =
      each === 0
        ? `@pytest.mark.parametrize("fee", range(10))\ndef ${name}(rows, fee):`
        : `def ${name}(rows, fee=${each}):`;
    return `${head}\n    assert total(rows, fee) == sum(row["price"] for row in rows) + fee\n`;
  });
  return `# === CHECKS ===\n${entries.join("")}# === END CHECKS ===\nimport pytest\nfrom shop.part${at} import total\n\n${tests.join("\n")}`;
}
