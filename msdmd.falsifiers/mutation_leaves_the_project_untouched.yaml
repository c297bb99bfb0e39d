- why: edits are written to the project too
  edits:
    - file: src/mutation/scratch/copy.ts
      find: "    mkdirSync(dirname(path), { recursive: true });"
      replace: "    writeFileSync(join(this.layout.root, file), content);"
  also: [broken_code_reaches_only_the_copy]
