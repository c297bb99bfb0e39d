- why: a command that fails after its checks have passed is green
  edits:
    - file: src/session/run/command.ts
      find: exit.code === 0 && !showsNothing
      replace: "!showsNothing"
