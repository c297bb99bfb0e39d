- why: a break is overlooked once its file has moved
  edits:
    - file: src/session/against/changes.ts
      find: "if (today.read(file)) return [file];"
      replace: "if (earlier.read(file)) return [file];"
