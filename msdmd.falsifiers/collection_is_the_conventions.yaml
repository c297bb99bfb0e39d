- why: the commas of a title split its call into several edges
  edits:
    - file: src/commands/collect/collection.ts
      find: 'field === "call" ? [value] : listOf(value)'
      replace: listOf(value)
