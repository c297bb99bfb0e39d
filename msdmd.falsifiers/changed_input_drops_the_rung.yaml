- why: a helper or data file that the check read is no input
  edits:
    - file: src/evidence/inputs/dependencies.ts
      find: ...[...files].map(fileKey),
      replace: ...checks.map(({ file }) => fileKey(file)),
