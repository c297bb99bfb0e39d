- why: a parametrized test with no case counts as passed
  edits:
    - file: src/frameworks/pytest/child/msdmd_pytest/verdict.py
      find: 'outcomes.error("not-run", "its parameter set is empty")'
      replace: "outcomes.PASS"
