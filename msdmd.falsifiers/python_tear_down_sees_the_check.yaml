- why: the failure of a module fixture's tear-down counts against none of the module's tests
  edits:
    - file: src/frameworks/pytest/child/msdmd_pytest/reporting.py
      find: "else class_names(node)"
      replace: "else [node.name]"
