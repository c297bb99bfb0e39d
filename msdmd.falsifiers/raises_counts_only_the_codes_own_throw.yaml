- why: a throw that the edit added counts
  edits:
    - file: src/mutation/verifying/raises.ts
      find: 'edited ? addedToLine(edited, origin.line) : ""'
      replace: '""'
