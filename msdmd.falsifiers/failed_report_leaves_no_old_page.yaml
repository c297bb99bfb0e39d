- why: a mistyped flag leaves the earlier page
  edits:
    - file: src/commands/report/write-page.ts
      find: "for (const word of argv)"
      replace: "for (const word of argv.slice(0, 1))"
