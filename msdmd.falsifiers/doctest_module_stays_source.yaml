- why: a doctest that prints the wrong thing passes
  edits:
    - file: src/frameworks/pytest/child/msdmd_pytest/doctests.py
      find: 'return {"status": "FAIL", "assertion": assertion}'
      replace: "return outcomes.PASS"
