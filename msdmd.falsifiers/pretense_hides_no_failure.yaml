- why: a model stops at its first failure
  edits:
    - file: src/pretense/fuzz/witness.ts
      find: "keepGoing: true"
      replace: "keepGoing: false"
