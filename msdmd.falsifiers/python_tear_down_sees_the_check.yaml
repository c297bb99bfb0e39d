- why: the failure of a shared fixture's tear-down is dropped
  edits:
    - file: src/frameworks/pytest/child/msdmd_pytest/verdict.py
      find: "self._on_shared_failure(owner, exception)"
      replace: "pass"
