- why: a block with no END is read with no complaint
  edits:
    - file: src/parser/blocks.ts
      find: malformed(at, `has a ${name} block with no END`
      replace: end < lines.length && malformed(at, `has a ${name} block with no END`
