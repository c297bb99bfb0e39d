- why: a malformed block is only a warning
  edits:
    - file: src/commands/collect/collect.ts
      find: 'kind === "ignored-line" ? warnings'
      replace: 'kind !== "unreadable-file" ? warnings'
