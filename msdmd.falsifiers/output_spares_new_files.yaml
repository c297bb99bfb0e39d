- why: the page replaces any file
  edits:
    - file: src/output/replaceable.ts
      find: "stats.size === 0"
      replace: "stats.size === 0 || format === undefined"
  also: [output_spares_tracked_files]
