- why: checks are forked although a tear-down asserts on their memory
  edits:
    - file: src/frameworks/pytest/child/msdmd_pytest/tear_downs.py
      find: "return uses_set_up or _asserts"
      replace: "return uses_set_up and _asserts"
