"""Prints, one JSON line a file, what this interpreter's own parser finds in the files named, or in its standard library."""

from __future__ import annotations

import ast
import io
import json
import sys
import sysconfig
import tokenize
import warnings
from collections.abc import Iterator
from pathlib import Path

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def main() -> None:
    warnings.simplefilter("ignore")
    for path in [Path(name) for name in sys.argv[1:]] or standard_library():
        try:
            with tokenize.open(path) as file:
                text = file.read()
            tree = ast.parse(text)
        except (SyntaxError, ValueError):
            print(json.dumps({"file": str(path)}))
        else:
            print(json.dumps({"file": str(path), "facts": [*definitions(tree, ""), *long_strings(text)]}))


def standard_library() -> list[Path]:
    files = Path(sysconfig.get_path("stdlib")).rglob("*.py")
    return sorted(file for file in files if not {"site-packages", "dist-packages"} & set(file.parts))


def definitions(
    scope: ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef, prefix: str
) -> Iterator[str]:
    for node in in_scope(list(scope.body)):
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            decorators = "".join(f" @{leading_name(each)}" for each in node.decorator_list)
            if isinstance(node, ast.ClassDef):
                bases = ", ".join(filter(None, map(leading_name, node.bases)))
                yield f"{node.lineno} class {prefix}{node.name}({bases}){decorators}"
            else:
                yields = any(
                    isinstance(each, (ast.Yield, ast.YieldFrom)) for each in in_scope(list(node.body))
                )
                yield f"{node.lineno} {'generator' if yields else 'function'} {prefix}{node.name}{decorators}"
            yield from definitions(node, f"{prefix}{node.name}.")
        elif (
            isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value and not isinstance(scope, FUNCTIONS)
        ):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                if isinstance(target, ast.Name):
                    yield f"{node.lineno} value {prefix}{target.id}"


def in_scope(pending: list[ast.AST]) -> Iterator[ast.AST]:
    """A definition's decorators, bases and defaults belong to the scope around it, and its body does not."""
    while pending:
        node = pending.pop()
        yield node
        for field, value in ast.iter_fields(node):
            if field != "body" or not isinstance(node, (*FUNCTIONS, ast.ClassDef, ast.Lambda)):
                children = value if isinstance(value, list) else [value]
                pending.extend(child for child in children if isinstance(child, ast.AST))


def leading_name(node: ast.expr) -> str:
    """The dotted name that an expression starts with: `pytest.mark.skip` in `pytest.mark.skip("why")`."""
    dotted = dotted_name(node)
    if dotted or isinstance(
        node, (ast.Lambda, ast.UnaryOp, ast.Yield, ast.Await, ast.List, ast.JoinedStr, ast.Dict)
    ):
        return dotted
    children = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
    return leading_name(min(children, key=lambda child: (child.lineno, child.col_offset))) if children else ""


def dotted_name(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        owner = dotted_name(node.value)
        return owner and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def long_strings(text: str) -> Iterator[str]:
    """The strings that span lines, in which a block is data. `ast` joins neighbours, so the tokenizer is asked."""
    starts: list[int] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind = tokenize.tok_name[token.type]
        if kind in ("STRING", "FSTRING_START", "TSTRING_START"):
            starts.append(token.start[0])
        if kind in ("STRING", "FSTRING_END", "TSTRING_END"):
            start = starts.pop()
            if not starts and start < token.end[0]:
                yield f"{start} string to {token.end[0]}"


main()
