- why: four times as much of the output's start is kept
  edits:
    - file: src/executor/process/capped-log.ts
      find: const HEAD_BYTES = 256 * 1024;
      replace: const HEAD_BYTES = 1024 * 1024;
