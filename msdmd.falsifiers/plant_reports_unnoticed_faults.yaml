- why: one noticed fault is enough for exit 0
  edits:
    - file: src/commands/plant/command.ts
      find: plantings.every(
      replace: plantings.some(
