- why: a function's docstring is read like the module's
  edits:
    - file: src/languages/python/outline/tokenizer.ts
      find: statements.length === 1 &&
      replace: statements.length >= 1 &&
