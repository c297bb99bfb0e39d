"""Lets a failing `assert a == b` show both sides where pytest does not, and a failing `assert a` its value."""

from __future__ import annotations

import ast
import builtins
from types import CodeType

from msdmd_child import outcomes
from msdmd_child.bytecode import compiled

_RECORDER = "_msdmd_compare"
_TRUTH_RECORDER = "_msdmd_is_true"


def compile_recording_comparisons(file: str) -> CodeType:
    setattr(builtins, _RECORDER, _compare)
    setattr(builtins, _TRUTH_RECORDER, _is_true)
    with open(file, "rb") as opened:
        source = opened.read()

    def compile_source() -> CodeType:
        tree = ast.parse(source, file)
        if b"assert " in source or b"assert(" in source:
            tree = ast.fix_missing_locations(_RecordComparisons().visit(tree))
        return compile(tree, file, "exec", dont_inherit=True)

    return compiled(file, source, "comparisons", compile_source)


def _compare(actual: object, expected: object) -> bool:
    if actual == expected:
        return True
    outcomes.failed_comparison[:] = [(actual, expected)]
    return False


def _is_true(actual: object) -> bool:
    if actual:
        return True
    outcomes.failed_comparison[:] = [(actual, True)]
    return False


class _RecordComparisons(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        test = node.test
        if isinstance(test, ast.Compare) and [type(each) for each in test.ops] == [ast.Eq]:
            call = ast.Call(ast.Name(_RECORDER, ast.Load()), [test.left, *test.comparators], [])
            node.test = ast.copy_location(call, test)
        elif isinstance(test, (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.BoolOp, ast.Await)):
            node.test = ast.copy_location(ast.Call(ast.Name(_TRUTH_RECORDER, ast.Load()), [test], []), test)
        return node
