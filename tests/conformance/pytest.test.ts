import { conforms } from "./conformance.js";
import { TEST_CASE } from "./test-case.js";

conforms({
  ...TEST_CASE,
  ordinary: `${TEST_CASE.ordinary}
import pytest
@pytest.mark.parametrize("n", [1, 2])
def test_cases(n): assert n
@pytest.mark.parametrize("n", [1, 2])
def test_odd_cases(n): assert n == 1
@pytest.mark.parametrize("n", [1, pytest.param(2, marks=pytest.mark.skip(reason="another platform"))])
def test_some_cases(n): assert n == 1
`,
  calls: {
    ...TEST_CASE.calls,
    parametrized: "test_cases",
    parametrized_case_fails: "test_odd_cases",
    parametrized_case_skips: "test_some_cases",
  },
  prepare: () => ({ PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" }),
  command: (file) => ["python3", "-m", "pytest", file],
});
