"""Walks the code of a module, finding its mutants and placing the probes that show them reached."""

from __future__ import annotations

import ast
import re
from typing import Any, NamedTuple

from .operators import Breakage, breakages_of
from .source import Source
from .type_finder import TypeFinder

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
NOT_CODE_FIELDS = {"annotation", "returns", "type_params", "pattern"}
DECLARATION = re.compile(r"(?:__all__|__slots__)\b|\w+\s*:\s*(?:\w+\.)?TypeAlias\b|type\s+\w")
IMPORT_GUARD = re.compile(r"(?:\w+\.)?TYPE_CHECKING$|__name__\s*==")
# The fields that may not run although the node that holds them does.
CONDITIONAL = {
    ast.If: {"test"},
    ast.While: {"test"},
    ast.For: {"iter"},
    ast.AsyncFor: {"iter"},
    ast.withitem: {"context_expr"},
    ast.IfExp: {"body", "orelse"},
    ast.BoolOp: {"values"},
    ast.Lambda: {"body"},
    ast.Assert: {"msg"},
    ast.comprehension: {"ifs"},
    ast.ListComp: {"elt"},
    ast.SetComp: {"elt"},
    ast.GeneratorExp: {"elt"},
    ast.DictComp: {"key", "value"},
}


class Place(NamedTuple):
    scope: str
    probes: list[int]
    bound: set[str]


def analyse(module: ast.Module, text: str) -> dict[str, Any]:
    source = Source(text)
    walk = Walk(source)
    walk.children(module, Place("", [0, 0], set()))
    first = next((each for each in module.body if not _is_preamble(each)), None)
    return {
        "sites": walk.sites,
        "probes": walk.probes,
        "functions": walk.functions,
        "opening": source.in_utf16(source.statement_start(first) if first else len(text)),
        "imports": any(
            isinstance(each, (ast.Import, ast.ImportFrom)) and not _is_preamble(each)
            for each in ast.walk(module)
        ),
    }


class Walk:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.sites: list[dict[str, Any]] = []
        self.probes: list[dict[str, Any]] = []
        self.functions: list[dict[str, Any]] = []
        self._latest = 0
        self._types = TypeFinder(source)

    def children(self, node: ast.AST, place: Place) -> None:
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and field not in NOT_CODE_FIELDS and self._is_code(child, node):
                    self._visit(child, node, field, place)

    def _visit(self, node: ast.AST, parent: ast.AST, field: str, place: Place) -> None:
        is_simple = isinstance(node, ast.stmt) and not hasattr(node, "body") and not hasattr(node, "cases")
        is_wrapped = field in CONDITIONAL.get(type(parent), ()) or (field == "subject")
        if is_simple or is_wrapped:
            self._latest += 1
            place = place._replace(probes=[self._latest, self._latest])
            call = f"__msdmd__({self._latest})"
            self._insert(self.source.start(node), f"{call}; " if is_simple else f"({call} or (", place)
        if isinstance(node, FUNCTIONS):
            self._visit_function(node, parent, place)
        else:
            self._visit_plain(node, parent, place)
        if is_wrapped:
            self._insert(self.source.end(node), "))", place)

    def _visit_plain(self, node: ast.AST, parent: ast.AST, place: Place) -> None:
        is_guard = isinstance(node, ast.If) and IMPORT_GUARD.match(self.source.of(node.test))
        # A header's probe is the first that its children place.
        has_header = isinstance(node, (ast.If, ast.While))
        own = place._replace(probes=[self._latest + 1] * 2) if has_header else place
        for breakage in [] if is_guard else breakages_of(node, parent, self.source, place.bound):
            self._add(breakage, own)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            place.bound.add(node.id)
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            place.bound.update(node.names)
        elif isinstance(node, ast.arg):
            place.bound.add(node.arg)
        # Before Python 3.12, the positions inside an f-string are not to be trusted.
        if type(node).__name__ not in ("JoinedStr", "TemplateStr"):
            self.children(node, place._replace(bound=set()) if isinstance(node, ast.ClassDef) else place)

    def _visit_function(self, node: Any, parent: ast.AST, outer: Place) -> None:
        """What belongs to the function as a whole is reached when anything in it is."""
        place = Place(getattr(node, "name", outer.scope or "lambda"), [self._latest + 1] * 2, set())
        body = [] if isinstance(node, ast.Lambda) else [each for each in node.body if not _is_preamble(each)]
        if body and not all(isinstance(each, ast.Pass) for each in body):
            start, end = self.source.statement_start(body[0]), self.source.end(body[-1])
            self._add(Breakage("emptied-body", start, end, "pass", True), place)
        self._visit_plain(node, parent, place)
        place.probes[1] = self._latest
        # Decorators, defaults and the docstring take effect where the function is defined.
        code = [node.body] if isinstance(node, ast.Lambda) else body
        if code:
            start, end = self.source.statement_start(code[0]), self.source.end(code[-1])
            span = {"start": self.source.in_utf16(start), "end": self.source.in_utf16(end)}
            self.functions.append({**span, "probes": place.probes})

    def _is_code(self, node: ast.AST, parent: ast.AST) -> bool:
        start = self.source.start(node) if hasattr(node, "lineno") else 0
        if isinstance(node, ast.stmt):
            return not (
                self._types.declares_alias(node)
                or _is_preamble(node)
                or DECLARATION.match(self.source.text, start)
            )
        if isinstance(parent, ast.If) and node is parent.test:
            return not IMPORT_GUARD.match(self.source.of(node))
        if (
            isinstance(parent, ast.Call)
            and parent.args[:1] == [node]
            and self.source.of(parent.func).rpartition(".")[2] == "cast"
        ):
            return False
        return not self._types.is_expression(node)

    def _add(self, breakage: Breakage, place: Place) -> None:
        span = {"start": self.source.in_utf16(breakage.start), "end": self.source.in_utf16(breakage.end)}
        self.sites.append({**breakage._asdict(), **span, "scope": place.scope, "probes": place.probes})

    def _insert(self, offset: int, text: str, place: Place) -> None:
        at = self.source.in_utf16(offset)
        self.probes.append({"start": at, "end": at, "replacement": text, "probe": place.probes[0]})


def _is_preamble(node: ast.AST) -> bool:
    """A docstring, a bare `...`, or a `__future__` import."""
    if isinstance(node, ast.ImportFrom):
        return node.module == "__future__"
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
