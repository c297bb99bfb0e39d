"""Describes how a check ended, in the protocol's terms."""

from __future__ import annotations

import traceback
from types import FrameType

from .channel import Message

LONGEST_MESSAGE = 64 * 1024
LONGEST_VALUE = 4096
SEVERITY = ["PASS", "SKIP", "ERROR", "FAIL"]

PASS: Message = {"status": "PASS"}
DESELECTED: Message = {
    "status": "SKIP",
    "reason": "skipped",
    "message": "the runner's configuration deselects it",
}

# The sides of the latest `==` that failed in an assert statement: actual, then expected.
failed_comparison: list[tuple[object, object]] = []


def worst(outcomes: list[Message]) -> Message:
    """Among equals it prefers one that has more to say."""
    return max(outcomes, key=lambda outcome: (SEVERITY.index(outcome["status"]), "note" in outcome))


def prefixed(prefix: str, outcome: Message) -> Message:
    if outcome["status"] == "FAIL" and prefix:
        assertion = outcome["assertion"]
        return {
            **outcome,
            "assertion": {**assertion, "message": prefix + (assertion["message"] or "assertion failed")},
        }
    return {**outcome, "message": prefix + outcome["message"]} if "message" in outcome else outcome


def of_subtests(own: Message, subtests: list[Message]) -> Message:
    """Subtests are a test's cases, so some may be skipped where others pass. `own` is the rest of the test."""
    skips = [each for each in subtests if is_plain_skip(each)]
    if not skips or PASS not in subtests:
        return worst([own, *subtests])
    note = f"{len(skips)} of {len(subtests)} subtests skipped, such as: {skips[0]['message']}"
    # pytest repeats a subtest's skip as the whole test's.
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
    if isinstance(exception, (SystemExit, KeyboardInterrupt)) or type(exception).__name__ == "Exit":
        return error_from("crash", exception, "the check exited early: ")
    if not is_assertion(exception):
        return {**error_from("exception", exception, context), "thrown": {"name": type(exception).__name__}}
    details = {**thrown(exception), "message": (context + _text(exception))[:LONGEST_MESSAGE]}
    return {"status": "FAIL", "assertion": {**details, **_sides(stack)}}


def is_assertion(exception: BaseException) -> bool:
    members = getattr(exception, "exceptions", None)
    if type(exception).__name__.endswith("ExceptionGroup") and members:
        return all(is_assertion(member) for member in members)
    # pytest.fail and pytest.raises raise Failed, which claims to be built in.
    return isinstance(exception, AssertionError) or [
        each.__name__ for each in type(exception).__mro__[:2]
    ] == ["Failed", "OutcomeException"]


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
