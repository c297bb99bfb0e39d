- why: a file keeps the role that an earlier configuration gave it
  edits:
    - file: src/session/reading/facts-cache.ts
      find: " || entry[1].role !== role"
      replace: ""
