"""Describes pytest's doctests. A check names one as `load.__doc__`."""

from __future__ import annotations

import re
from typing import Any, Callable, Iterable

from msdmd_child import outcomes
from msdmd_child.protocol import Message
from msdmd_child.ride import ride

EXAMPLE_FILE = re.compile(r"<doctest .*\[(\d+)\]>")


def is_doctest(item: Any) -> bool:
    """One of a text file is left out, since no check can be declared there."""
    return hasattr(item, "dtest") and item.path.suffix == ".py"


def is_doctest_target(target: Message) -> bool:
    return bool(target["type"] == "function" and target["name"].split(".")[-1] == "__doc__")


def has_doctests(file: str, quantifier: Callable[[Iterable[bool]], bool] = any) -> bool:
    """Whether any of the file's checks names a doctest, or all do."""
    return quantifier(is_doctest_target(each["target"]) for each in ride.plan["files"].get(file, ()))


def path_of_doctest(item: Any) -> list[str]:
    return [*item.name[len(item.parent.obj.__name__) :].split(".")[1:], "__doc__"]


def outcome_of_doctest(item: Any, exception: BaseException) -> Message:
    import doctest

    # pytest gathers the failures under --doctest-continue-on-failure.
    failure = getattr(exception, "failures", [exception])[0]
    if isinstance(failure, doctest.DocTestFailure):
        sides = {"expected": failure.example.want, "actual": failure.got}
        assertion = {
            "name": "DocTestFailure",
            "message": f"the example printed something else: {failure.example.source.strip()}",
            "frames": [_frame_in(item, failure.example, 1)],
            **{side: text.rstrip("\n")[: outcomes.LONGEST_VALUE] for side, text in sides.items()},
        }
        return {"status": "FAIL", "assertion": assertion}
    outcome = outcomes.of_exception(
        failure.exc_info[1] if isinstance(failure, doctest.UnexpectedException) else exception
    )
    for frame in outcome.get("assertion", outcome)["frames"]:
        example = EXAMPLE_FILE.fullmatch(frame["file"])
        if example:
            frame.update(_frame_in(item, item.dtest.examples[int(example[1])], frame["line"]))
    return outcome


def _frame_in(item: Any, example: Any, line: int) -> Message:
    """doctest counts a docstring's and an example's lines from 0, and compiles each example as a file of its own."""
    return {
        "file": str(item.path),
        "line": (item.dtest.lineno or 0) + example.lineno + line,
        "function": ".".join(path_of_doctest(item)),
    }
