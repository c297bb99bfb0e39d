- why: a lone carriage return is no line end
  edits:
    - file: src/parser/lines.ts
      find: "/\\r\\n?/g"
      replace: "/\\r\\n/g"
