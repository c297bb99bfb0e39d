"""The ways to break one node of Python."""

from __future__ import annotations

import ast
import re
from typing import Iterator, NamedTuple

from .source import Source

SWAPS = {
    "comparison": "==:!=, !=:==, <:>=, <=:>, >:<=, >=:<, is:is not, is not:is, in:not in, not in:in",
    "boundary": "<:<=, <=:<, >:>=, >=:>",
    "arithmetic": "+:-, -:+, *:/, /:*, //:*, %:*, **:*, &:|, |:&, ^:&, <<:>>, >>:<<",
    "boolean": "and:or, or:and",
}
OPERATOR = re.compile(r"is\s+not\b|not\s+in\b|is|in|and|or|[=!]=|<<|>>|[<>]=?|\*\*|//|[-+*/%&|^]")
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


class Breakage(NamedTuple):
    operator: str
    start: int
    end: int
    replacement: str
    erases: bool = False


def breakages_of(node: ast.AST, parent: ast.AST, source: Source, bound: set[str]) -> Iterator[Breakage]:
    """`bound` holds the names that the scope has already given a value."""

    def replace(part: ast.AST, operator: str, replacement: str, erases: bool = False) -> Iterator[Breakage]:
        if source.of(part) != replacement:
            yield Breakage(operator, source.start(part), source.end(part), replacement, erases)

    if isinstance(node, ast.Compare):
        for operand in [node.left, *node.comparators[:-1]]:
            yield from _swaps(operand, source)
    elif isinstance(node, ast.BoolOp):
        for operand in node.values[:-1]:
            yield from _swaps(operand, source)
    elif isinstance(node, ast.BinOp) and not (_is_text(node.left) or _is_text(node.right)):
        yield from _swaps(node.left, source)
    elif isinstance(node, ast.UnaryOp) and not isinstance(node.op, ast.UAdd):
        is_not = isinstance(node.op, ast.Not)
        rest = source.of(node)[3 if is_not else 1 :].lstrip(" ")
        yield from replace(node, "boolean" if is_not else "arithmetic", rest)
    elif isinstance(node, ast.JoinedStr):
        yield from replace(node, "literal", '"mutated"')
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield from replace(node, "boolean", str(not node.value))
    elif isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
        yield from replace(node, "literal", _other_number(node.value))
    elif isinstance(node, ast.Constant) and isinstance(node.value, (str, bytes)):
        yield from replace(node, "literal", '"mutated"' if isinstance(node.value, str) else 'b"mutated"')
    elif isinstance(node, (ast.If, ast.IfExp, ast.While)):
        for value in ["False"] if isinstance(node, ast.While) else ["True", "False"]:
            yield from replace(node.test, "condition", value)
    elif isinstance(node, ast.comprehension):
        for condition in node.ifs:
            yield from replace(condition, "condition", "True")
    elif isinstance(node, ast.Return) and node.value:
        yield from replace(node.value, "return-value", "None", True)
    elif isinstance(node, ast.Lambda):
        yield from replace(node.body, "return-value", "None", True)
    elif isinstance(node, (ast.Raise, ast.Assert)):
        yield from replace(node, "removed-throw", "pass")
    elif isinstance(node, ast.Expr) and isinstance(node.value, (ast.Call, ast.Await)):
        yield from replace(node, "removed-call", "pass")
    elif isinstance(node, ast.Call) and not isinstance(parent, ast.Expr):
        if isinstance(node.func, ast.Name) and node.func.id in OPPOSITES:
            operator = "arithmetic" if node.func.id.startswith("m") else "boolean"
            yield from replace(node.func, operator, OPPOSITES[node.func.id])
        kept = _kept_without_call(node, source)
        if kept:
            is_bare = isinstance(kept, (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.GeneratorExp))
            is_bare = is_bare and "\n" not in source.of(kept)
            yield from replace(node, "removed-call", source.of(kept) if is_bare else f"({source.of(kept)})")
    elif _is_removable(node, bound):
        yield from replace(node, "removed-statement", "pass")
    if isinstance(node, ast.AugAssign) and not _is_text(node.value):
        yield from _swaps(node.target, source)


def _swaps(left: ast.AST, source: Source) -> Iterator[Breakage]:
    match = OPERATOR.match(source.text, source.operator_after(left))
    if not match:
        return
    for operator, pairs in SWAPS.items():
        for token, replacement in (pair.split(":") for pair in pairs.split(", ")):
            if token.split() == match.group().split():
                yield Breakage(operator, match.start(), match.end(), replacement)


def _other_number(value: float) -> str:
    return "1" if value + 1 == value or value > 1e300 else repr(value + 1)


def _kept_without_call(call: ast.Call, source: Source) -> ast.AST | None:
    """`text.strip()` leaves `text`, and `sorted(items)` leaves `items`. Leaving out a constructor only crashes."""
    name = source.of(call.func).rpartition(".")[2].lstrip("_")
    if name[:1].isupper() or name in ("isinstance", "len", "range", "super", "type", "zip", "enumerate"):
        return None
    if isinstance(call.func, ast.Attribute) and source.of(call.func.value) not in ("self", "cls", "super()"):
        return call.func.value
    return next((each for each in call.args[:1] if not isinstance(each, ast.Starred)), None)


def _is_removable(node: ast.AST, bound: set[str]) -> bool:
    """Without a name's first assignment there is only a NameError to see."""
    if isinstance(node, ast.Assign) or (isinstance(node, ast.AnnAssign) and node.value):
        names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
        return all(each.id in bound for each in names if isinstance(each.ctx, ast.Store))
    return isinstance(node, (ast.AugAssign, ast.Delete, ast.Break, ast.Continue, ast.Return, ast.Expr))


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), (str, bytes))
