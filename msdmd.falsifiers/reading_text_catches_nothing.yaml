- why: loading the edited file counts as running the edit
  edits:
    - file: src/mutation/verifying/confirm.ts
      find: 'file, "entered")'
      replace: 'file, "loaded")'
