"""Answers one of `msdmd mutate`'s questions about each source text in the list on stdin, without running any."""

import ast
import json
import os
import sys
import warnings

sys.path.append(os.path.dirname(__file__))

from msdmd_mutants.sites import analyse  # noqa: E402


def answer(question: str) -> object:
    if question == "search-path":
        return [*sys.path, *editable_folders()]
    texts = json.loads(sys.stdin.buffer.read().decode())
    if question == "compiles":
        return [not syntax_error(text) for text in texts]
    return [syntax_error(text) or analyse(ast.parse(text), text) for text in texts]


def syntax_error(text: str) -> str:
    """Empty where the text compiles."""
    try:
        compile(text, "source", "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        return str(error)
    return ""


def editable_folders() -> "list[str]":
    """setuptools may install a finder that maps each package to its folder, and leave the path alone."""
    finders = [module for name, module in sys.modules.items() if name.startswith("__editable__")]
    return [os.path.dirname(path) for finder in finders for path in getattr(finder, "MAPPING", {}).values()]


warnings.simplefilter("ignore")
sys.setrecursionlimit(10_000)
print(json.dumps(answer(sys.argv[1])))
