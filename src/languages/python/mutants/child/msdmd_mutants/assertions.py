"""Reads what each assertion in a test demands: `assert`, unittest's methods, and `fail` under a condition."""

from __future__ import annotations

import ast
from typing import Any, Dict

from .source import Source

Demand = Dict[str, str]

OPERATORS = {
    "Eq": "==",
    "Is": "==",
    "NotEq": "!=",
    "IsNot": "!=",
    "Gt": ">",
    "GtE": ">=",
    "Lt": "<",
    "LtE": "<=",
}
NEGATIONS = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
METHODS = {
    "assertEqual": "==",
    "assertIs": "==",
    "assertNotEqual": "!=",
    "assertIsNot": "!=",
    "assertIsNotNone": "!=",
    "assertGreater": ">",
    "assertGreaterEqual": ">=",
    "assertLess": "<",
    "assertLessEqual": "<=",
    "assertIsInstance": "type",
    "assertHasAttr": "type",
}
COMPLETES = [{"relation": "completes", "left": "", "right": ""}]
OTHER = [{"relation": "other", "left": "", "right": ""}]


def assertions_of(module: ast.Module, text: str) -> list[dict[str, Any]]:
    reader = Reader(Source(text))
    reader.visit(module, OTHER)
    return reader.found


class Reader:
    def __init__(self, source: Source) -> None:
        self.found: list[dict[str, Any]] = []
        self._source = source
        # What each name was last bound to, in reading order.
        self._bindings: dict[str, ast.expr] = {}

    def visit(self, node: Any, guard: list[Demand]) -> None:
        """`guard` is what must have been untrue for control to get here."""
        demands = self._demanded(node, guard)
        is_relayed = demands is None and isinstance(node, ast.Call) and bool(node.args)
        if demands or is_relayed:
            demands = demands or self._demands(node.args[0], True)
            self.found.append(
                {"line": node.lineno, "endLine": node.end_lineno, "demands": demands, "relayed": is_relayed}
            )
        for child in [] if isinstance(node, ast.JoinedStr) else ast.iter_child_nodes(node):
            if isinstance(node, ast.If) and child is not node.test:
                self.visit(child, self._demands(node.test, child in node.orelse))
            else:
                self.visit(child, COMPLETES if isinstance(child, ast.ExceptHandler) else guard)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            self._bindings[node.targets[0].id] = node.value

    def _demanded(self, node: ast.AST, guard: list[Demand]) -> list[Demand] | None:
        if isinstance(node, ast.Assert):
            return guard if isinstance(node.test, ast.Constant) else self._demands(node.test, True)
        name = self._source.of(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""
        if isinstance(node, ast.Raise) or name == "fail":
            return guard
        if not isinstance(node, ast.Call) or not name.startswith("assert") or not node.args:
            return None
        if name in ("assertTrue", "assertFalse"):
            return self._demands(node.args[0], name == "assertTrue")
        right = "None" if name.endswith("None") or len(node.args) < 2 else self._source.of(node.args[1])
        return self._compared(METHODS.get(name, "other"), node.args[0], right, True)

    def _demands(self, given: ast.expr, wanted: bool, depth: int = 0) -> list[Demand]:
        """What it takes to demand that `given` be true, or false."""
        node = self._resolved(given) if depth < 20 else given
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return self._demands(node.operand, not wanted, depth + 1)
        if isinstance(node, ast.BoolOp):
            return [demand for value in node.values for demand in self._demands(value, wanted, depth + 1)]
        if isinstance(node, ast.Compare):
            relation = OPERATORS.get(type(node.ops[0]).__name__, "other") if len(node.ops) == 1 else "other"
            return self._compared(
                relation, node.left, self._source.of(node.comparators[0]), wanted, depth + 1
            )
        if isinstance(node, ast.Call) and self._source.of(node.func) == "all" and node.args:
            element = getattr(node.args[0], "elt", None)
            if element:
                return self._demands(element, wanted, depth + 1)
        return [{"relation": "true" if wanted else "false", "left": self._source.of(node), "right": ""}]

    def _compared(
        self, relation: str, left: ast.expr, right: str, wanted: bool, depth: int = 0
    ) -> list[Demand]:
        if relation == "==" and right in ("True", "False"):
            inner = self._demands(left, wanted == (right == "True"), depth + 1)
            if any(demand["relation"] not in ("true", "false") for demand in inner):
                return inner
        relation = relation if wanted else NEGATIONS.get(relation, "other")
        return [{"relation": relation, "left": self._source.of(self._resolved(left)), "right": right}]

    def _resolved(self, node: ast.expr) -> ast.expr:
        return self._bindings.get(node.id, node) if isinstance(node, ast.Name) else node
