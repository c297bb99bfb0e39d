"""Finds syntax nodes in their text. `ast` counts columns in UTF-8 bytes, and msdmd counts in UTF-16 units."""

from __future__ import annotations

import bisect
import itertools
import re
from typing import Any

BETWEEN_OPERANDS = re.compile(r"(?:[\s()\\]|#.*)*")


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self._lines = text.split("\n")
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in self._lines)]
        self._wide = [match.start() for match in re.finditer("[\U00010000-\U0010ffff]", text)]

    def start(self, node: Any) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)

    def of(self, node: Any) -> str:
        return self.text[self.start(node) : self.end(node)]

    def statement_start(self, node: Any) -> int:
        """A definition starts at its first decorator."""
        decorators = getattr(node, "decorator_list", None)
        return self.text.rindex("@", 0, self.start(decorators[0])) if decorators else self.start(node)

    def operator_after(self, operand: Any) -> int:
        match = BETWEEN_OPERANDS.match(self.text, self.end(operand))
        return match.end() if match else self.end(operand)

    def in_utf16(self, offset: int) -> int:
        return offset + bisect.bisect_left(self._wide, offset)

    def _offset(self, line: int, column: int) -> int:
        return self._starts[line - 1] + len(self._lines[line - 1].encode()[:column].decode())
