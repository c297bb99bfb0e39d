// Go's own `go test`.
import type { Framework } from "../framework.js";

export const goTest: Framework = {
  name: "go test",
  language: "go",
  // The language itself says which files and functions are tests.
  discovery: { claims: (file) => file.endsWith("_test.go") || undefined, rules: undefined },
};
