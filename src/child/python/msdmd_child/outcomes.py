"""Describes how a check ended, in the protocol's terms."""

from __future__ import annotations

import dis
import os
import traceback
from types import FrameType

from .protocol import Message

LONGEST_MESSAGE = 64 * 1024
LONGEST_VALUE = 4096
STANDARD_LIBRARY = (os.path.join(os.path.dirname(traceback.__file__), ""), "<frozen ")
SEVERITY = ["PASS", "SKIP", "ERROR", "FAIL"]

PASS: Message = {"status": "PASS"}

# A plug-in adds its runner's classes: those that fail a test as an assertion does, and those that end the run.
assertion_classes: list[type] = [AssertionError]
exit_classes: list[type] = [SystemExit, KeyboardInterrupt]

# The sides of the latest `==` that failed in an assert statement: actual, then expected.
failed_comparison: list[tuple[object, object]] = []


def worst(outcomes: list[Message]) -> Message:
    """Among equals it prefers one that has more to say."""
    return max(outcomes, key=lambda outcome: (SEVERITY.index(outcome["status"]), "note" in outcome))


def of_subtests(own: Message, subtests: list[Message]) -> Message:
    """Subtests are a test's cases, so some may be skipped where others pass. `own` is the rest of the test."""
    skips = [each for each in subtests if is_plain_skip(each)]
    if not skips or PASS not in subtests:
        return worst([own, *subtests])
    note = f"{len(skips)} of {len(subtests)} subtests skipped, such as: {skips[0]['message']}"
    # A runner may repeat a subtest's skip as the whole test's.
    return worst([{**PASS, "note": note}, *(each for each in [own, *subtests] if each not in skips)])


def error(reason: str, message: str) -> Message:
    return {"status": "ERROR", "reason": reason, "message": message}


def skipped(why: str) -> Message:
    return {"status": "SKIP", "reason": "skipped", "message": why or "the test was skipped"}


def expected_failure(why: str) -> Message:
    return {**skipped(why), "isExpectedFailure": True}


def is_plain_skip(outcome: Message) -> bool:
    return outcome["status"] == "SKIP" and "isExpectedFailure" not in outcome


def error_from(reason: str, exception: BaseException, context: str = "") -> Message:
    details = thrown(exception, context)
    return {**error(reason, details["message"]), "frames": details["frames"]}


def of_exception(exception: BaseException, context: str = "") -> Message:
    """For an exception that left the check's own body."""
    stack = [frame for frame, _ in traceback.walk_tb(exception.__traceback__)]
    if any(
        frame.f_code.co_name in ("_callSetUp", "setUp", "asyncSetUp", "setUpClass", "setUpModule")
        for frame in stack
    ):
        return error_from("load", exception, "set-up failed: ")
    if isinstance(exception, tuple(exit_classes)):
        return error_from("crash", exception, "the check exited early: ")
    if not is_assertion(exception):
        raised = {"name": type(exception).__name__, **_origin_of(exception)}
        return {**error_from("exception", exception, context), "thrown": raised}
    details = {**thrown(exception), "message": (context + _text(exception))[:LONGEST_MESSAGE]}
    return {"status": "FAIL", "assertion": {**details, **_sides(stack), **_origin_of(exception)}}


def is_assertion(exception: BaseException) -> bool:
    members = members_of(exception)
    return all(map(is_assertion, members)) if members else isinstance(exception, tuple(assertion_classes))


def members_of(exception: BaseException) -> list[BaseException]:
    """Empty unless it is an exception group, which before Python 3.11 is a library's class."""
    is_group = any(each.__name__ == "BaseExceptionGroup" for each in type(exception).__mro__)
    return list(getattr(exception, "exceptions", ())) if is_group else []


def _origin_of(exception: BaseException) -> Message:
    """The fields of `Origin` in model/outcome.ts."""
    chain = [exception]
    for each in chain:
        for behind in (each.__cause__, each.__context__, *members_of(each)):
            if behind is not None and not any(behind is seen for seen in chain):
                chain.append(behind)
    slips = {"slip": filter(_is_slip, chain[:1]), "slipBehind": filter(_is_slip, chain[1:])}
    firsts = {field: next(found, None) for field, found in slips.items()}
    return {
        field: f"{type(slip).__name__}: {_text(slip)}"[:LONGEST_VALUE]
        for field, slip in firsts.items()
        if slip is not None
    }


def _is_slip(exception: BaseException) -> bool:
    """Whether Python or its standard library raised it, and no `raise` statement of the project or of a package."""
    innermost = exception.__traceback__
    if innermost is None or isinstance(exception, (*assertion_classes, *exit_classes)):
        return False
    while innermost.tb_next:
        innermost = innermost.tb_next
    code = innermost.tb_frame.f_code
    if code.co_filename.startswith(STANDARD_LIBRARY) and "-packages/" not in code.co_filename:
        return True
    return dis.opname[code.co_code[innermost.tb_lasti]] not in ("RAISE_VARARGS", "RERAISE")


def thrown(exception: BaseException, context: str = "") -> Message:
    frames = [
        {"file": frame.f_code.co_filename, "line": line, "function": frame.f_code.co_name}
        for frame, line in traceback.walk_tb(exception.__traceback__)
    ]
    if isinstance(exception, SyntaxError) and exception.filename:
        frames.append({"file": exception.filename, "line": exception.lineno or 1})
    name = type(exception).__name__
    return {
        "name": name,
        "message": f"{context}{name}: {_text(exception)}"[:LONGEST_MESSAGE],
        "frames": frames[::-1][:200],
    }


def _sides(stack: list[FrameType]) -> Message:
    for frame in stack:
        if frame.f_code.co_name in ("assertEqual", "assertAlmostEqual") and "second" in frame.f_locals:
            return {"actual": show(frame.f_locals["first"]), "expected": show(frame.f_locals["second"])}
    if not failed_comparison:
        return {}
    actual, expected = failed_comparison.pop()
    return {"actual": show(actual), "expected": show(expected)}


def _text(exception: BaseException) -> str:
    try:
        return "\n".join([str(exception), *getattr(exception, "__notes__", [])])
    except Exception:
        return "(its text could not be read)"


def show(value: object) -> str:
    try:
        return repr(value)[:LONGEST_VALUE]
    except Exception:
        return f"<{type(value).__name__}>"
