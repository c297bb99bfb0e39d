- why: a promise whose check failed is not marked as failing
  edits:
    - file: src/formats/html/data/troubles.ts
      find: 'failed: "failing"'
      replace: 'failed: "stale"'
