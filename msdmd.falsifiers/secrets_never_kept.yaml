- why: a secret of an env file is shown
  edits:
    - file: src/evidence/secrets/known.ts
      find: ENV_FILE.test(path) && !TEMPLATE.test(path)
      replace: ENV_FILE.test(path) && TEMPLATE.test(path)
