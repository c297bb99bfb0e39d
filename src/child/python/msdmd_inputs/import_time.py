"""Reads from a module's text what importing it may do to other modules.

Patterns stand in for a parser, which would cost as much as the import. Where they misread, they find too much.
"""

from __future__ import annotations

import re
from typing import NamedTuple

COMMENT_OR_LONG_STRING = re.compile(r'("""|\'\'\')[\s\S]*?\1|(?<!\S)#[^\n]*')
# A statement that only binds names or marks a test, with the lines that are indented below it or close its brackets.
INERT_BLOCK = re.compile(
    r"^([ \t]*)(?:(?:async )?def |@[\w.]*\bmark\.|if __name__ ==|if [\w.]*TYPE_CHECKING:|from \S+ import |import )"
    r".*\n(?:(?:\1[ \t)\]].*|[ \t]*)\n)*",
    re.MULTILINE,
)
CALL_OR_STORE = re.compile(
    r"^(?![\w.]*importorskip)[A-Za-z_][\w.]*(?:\(|(?:\[.*\]|\.\w+) *[|+]?=(?!=))", re.MULTILINE
)


class ImportTime(NamedTuple):
    # It makes a call for the call's effect, or stores into an object, so it may change anything.
    has_effects: bool
    # What its decorators, base classes and other statements refer to. It may register itself with any of them.
    names: set[str]


def import_time_of(source: str) -> ImportTime:
    lines = "\n".join(source.splitlines())
    code = INERT_BLOCK.sub("", COMMENT_OR_LONG_STRING.sub("", lines) + "\n")
    return ImportTime(CALL_OR_STORE.search(code) is not None, set(re.findall(r"\w+", code)))
