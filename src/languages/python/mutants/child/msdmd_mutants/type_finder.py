"""Tells types from behaviour where the syntax does not, so that they get no mutants."""

from __future__ import annotations

import ast
import re

from .source import Source

TYPE_EXPRESSION = re.compile(
    r"(?:\w+\.)?(?:(?:Literal|Optional|Union|Annotated|Callable|Tuple|List|Dict|Set|Type|Sequence|Mapping|Iterable"
    r"|tuple|list|dict|set|frozenset|type)\["
    r"|(?:TypeVar|NewType|ParamSpec|TypedDict)\()"
)
# A built-in type, or a name written as classes are. `Flag.Read` is a member of one, and `os.PathLike` is one.
TYPE_NAME = re.compile(
    r"None|int|float|complex|bool|str|bytes|bytearray|list|tuple|dict|set|frozenset|object|type"
    r"|(?:[a-z_]\w*\.)*_?[A-Z]+[a-z]\w*(?:\[.*\])?",
    re.DOTALL,
)


class TypeFinder:
    def __init__(self, source: Source) -> None:
        self._source = source
        # The classes and aliases that the module has defined so far.
        self._names: set[str] = set()

    def declares_alias(self, statement: ast.stmt) -> bool:
        """Show it each statement in reading order."""
        if isinstance(statement, ast.ClassDef):
            self._names.add(statement.name)
        if not isinstance(statement, ast.Assign):
            return False
        is_union = self._is_union(statement.value)
        if is_union or self.is_expression(statement.value):
            self._names.update(each.id for each in statement.targets if isinstance(each, ast.Name))
        return is_union

    def is_expression(self, node: ast.AST) -> bool:
        is_compound = isinstance(node, (ast.Subscript, ast.Call))
        return is_compound and bool(TYPE_EXPRESSION.match(self._source.text, self._source.start(node)))

    def _is_union(self, node: ast.AST) -> bool:
        """`|` joins types where any of its operands is one, and flags or sets otherwise."""
        if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr)):
            return False
        return any(self._is_union(side) or self._is_type(side) for side in (node.left, node.right))

    def _is_type(self, node: ast.AST) -> bool:
        name = self._source.of(node)
        return self.is_expression(node) or name in self._names or bool(TYPE_NAME.fullmatch(name))
