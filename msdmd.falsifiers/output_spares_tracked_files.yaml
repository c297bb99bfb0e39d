- why: any file is taken for an earlier report
  edits:
    - file: src/output/replaceable.ts
      find: "isErrorReport || isOwnOutput(text)"
      replace: "isErrorReport || isOwnOutput(text) || format !== undefined"
  also: [output_spares_new_files]
