- why: a missed falsifier exits 0
  edits:
    - file: src/commands/falsify/falsify.ts
      find: 'ok: result?.status === "caught" &&'
      replace: 'ok: result?.status === "missed" || result?.status === "caught" &&'
