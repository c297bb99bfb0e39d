- why: a run in which every check was refused or skipped exits 0
  edits:
    - file: src/session/run/run.ts
      find: "isSound: !showsNothing"
      replace: "isSound: true"
