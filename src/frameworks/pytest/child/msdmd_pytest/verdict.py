"""A plug-in that follows one test through its set-up, call and tear-down, and trusts only its explicit results."""

from __future__ import annotations

import re
import traceback
from typing import Any, Callable, Generator

import pytest
from msdmd_child import outcomes
from msdmd_child.protocol import Message
from msdmd_child.returns import objections
from msdmd_child.stray_errors import account_for, watch_replaced_hooks
from msdmd_inputs.observe import observer

from . import internals
from .doctests import is_doctest, outcome_of_doctest

Wrapper = Generator[None, Any, None]

PYTEST_TIMEOUT = re.compile(r"Timeout \(?>\d")
NEEDS_ASYNC_PLUGIN = "async def functions are not natively supported"
NEVER_RUN = outcomes.error("returned-value", "it is async, and no plug-in of pytest's ran its body")


class Verdict:
    def __init__(self, on_shared_failure: Callable[[Any, BaseException], None]) -> None:
        """`on_shared_failure` takes over the failed tear-down of a fixture that belongs to the given node."""
        self._on_shared_failure = on_shared_failure
        self.begin()

    def begin(self) -> None:
        self._failed_attempts: list[Message] = []
        self._begin_attempt()

    def _begin_attempt(self) -> None:
        # Each subtest has a call of its own, before the test's.
        self._calls: list[Message] = []
        self._around: list[Message] = []
        self._judged: list[object] = []
        objections.clear()
        outcomes.failed_comparison.clear()

    def outcome(self) -> Message:
        last = self._of_attempt()
        if not self._failed_attempts or last["status"] in ("FAIL", "ERROR"):
            return last
        first = self._failed_attempts[0].get("assertion", self._failed_attempts[0])
        message = f"passed only on attempt {len(self._failed_attempts) + 1}; the first ended with: {first['message']}"
        return {**outcomes.error("flaky", message), "frames": first.get("frames", [])}

    def _of_attempt(self) -> Message:
        called = [outcomes.of_subtests(self._calls[-1], self._calls[:-1])] if self._calls else []
        if objections and called and called[0]["status"] != "SKIP":
            # pytest may have failed the test for the very value that it returned.
            called = [each for each in called if each.get("assertion", {}).get("name") == "AssertionError"]
            called += objections
        return outcomes.worst(
            [*called, *self._around] or [outcomes.error("not-run", "pytest did not call the test")]
        )

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self) -> None:
        if self._calls or self._around:
            attempt = self._of_attempt()
            self._failed_attempts += [attempt] if attempt["status"] != "PASS" else []
            self._begin_attempt()

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtest_call(self) -> Wrapper:
        watch_replaced_hooks()
        yield

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        outcomes.failed_comparison[:] = [(left, right)] if op == "==" else []

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Wrapper:
        report = (yield).get_result()
        exception = call.excinfo.value if call.excinfo else None
        for frame, _ in traceback.walk_tb(exception and exception.__traceback__):
            account_for(frame.f_locals.values() if observer.is_projects(frame.f_code.co_filename) else ())
        self._judged.append((report.when, report.outcome))
        if exception is not None and call.when != "call":
            exception = self._without_shared_failures(exception)
        outcome = _outcome_of(report, exception, call.when)
        if is_doctest(item) and call.when == "call" and report.failed and exception is not None:
            outcome = outcome_of_doctest(item, exception)
        if call.when == "call":
            self._calls.append(outcome or _objection_to_snapshots(item) or outcomes.PASS)
        elif outcome:
            self._around.append(outcome)
        elif report.failed and call.when == "setup" and call.excinfo:
            self._around.append(outcomes.error_from("load", call.excinfo.value, "set-up failed: "))

    def pytest_runtest_logreport(self, report: Any) -> None:
        """A plug-in can fail a test without an exception, or run it in another process."""
        if (report.when, report.outcome) in self._judged or report.outcome not in (
            "passed",
            "failed",
            "skipped",
        ):
            return
        if report.failed and self._of_attempt().get("reason", "") in ("not-run", "skipped", ""):
            self._around.append(
                {"status": "FAIL", "assertion": {"message": str(report.longrepr), "frames": []}}
            )
        elif not report.failed and not self._judged and (report.when == "call" or report.skipped):
            self._calls.append(_outcome_of(report, None, report.when) or outcomes.PASS)

    def _without_shared_failures(self, exception: BaseException) -> BaseException | None:
        owner = internals.shared_owner_of(exception)
        if owner is not None:
            self._on_shared_failure(owner, exception)
            return None
        own = [self._without_shared_failures(each) for each in outcomes.members_of(exception)] or [exception]
        return next((each for each in own if each is not None), None)

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtest_teardown(self) -> Wrapper:
        watch_replaced_hooks()
        yield


def _outcome_of(report: Any, exception: BaseException | None, when: str) -> Message | None:
    if hasattr(report, "wasxfail"):
        return outcomes.expected_failure(f"it is marked xfail {report.wasxfail}".strip())
    if report.skipped:
        why = str(report.longrepr[2]) if isinstance(report.longrepr, tuple) else ""
        if "got empty parameter set" in why:
            return outcomes.error("not-run", "its parameter set is empty")
        # pytest before 8.4 skips an async test that later versions fail.
        return NEVER_RUN if "no async plugin installed" in why else outcomes.skipped(why)
    if exception is None:
        is_failed = report.failed and when == "call"
        return (
            {"status": "FAIL", "assertion": {"message": str(report.longrepr), "frames": []}}
            if is_failed
            else None
        )
    if when == "call":
        if isinstance(exception, pytest.fail.Exception) and str(exception).startswith(NEEDS_ASYNC_PLUGIN):
            return NEVER_RUN
        if isinstance(exception, pytest.fail.Exception) and PYTEST_TIMEOUT.match(str(exception)):
            return outcomes.error_from("timeout", exception)
        return outcomes.of_exception(exception)
    reason, stage = ("load", "set-up") if when == "setup" else ("exception", "tear-down")
    if isinstance(exception, pytest.FixtureLookupError):
        return outcomes.error(reason, f"there is no fixture named {exception.argname!r}")
    return outcomes.error_from(reason, exception, f"{stage} failed: ")


def _objection_to_snapshots(item: Any) -> Message | None:
    """A snapshot that is written from the result cannot disagree with it."""
    fixtures = getattr(item, "funcargs", None) or {}
    options = vars(item.config.option)
    if options.get("update_snapshots") and "snapshot" in fixtures:
        # syrupy says which snapshots it wrote. Of the other plug-ins, only the option is known.
        results = getattr(fixtures["snapshot"], "executions", {}).values()
        has_written = any(each.created or each.updated for each in results)
    else:
        has_written = (options.get("snapshot_update") and "snapshot" in fixtures) or (
            options.get("regen_all") and any(name.endswith("_regression") for name in fixtures)
        )
    message = (
        "its snapshot was just written, so nothing was compared; review it, and run again without updating"
    )
    return outcomes.error("not-run", message) if has_written else None
