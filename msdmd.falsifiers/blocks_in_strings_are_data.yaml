- why: a line inside a string is taken for a comment
  edits:
    - file: src/parser/lines.ts
      find: 'if (region.kind === "string") return'
      replace: 'if (region.kind === "string" && !trimmed.startsWith(marker)) return'
