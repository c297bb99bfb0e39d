- why: only the commit's own tests are asked
  edits:
    - file: src/session/undoing/harvest.ts
      find: const reaction = await suite.try(edit, suite.tests);
      replace: const reaction = await suite.try(edit, own);
