- why: a built file is run although its source stands beside it
  edits:
    - file: src/child/javascript/loading/adjustments.ts
      find: source !== importer && existsSync(source)
      replace: source === importer && existsSync(source)
