- why: a block with no END is read with no complaint
  edits:
    - file: src/parser/blocks.ts
      find: "if (!isClosed)\n"
      replace: "if (!isClosed && end < lines.length)\n"
