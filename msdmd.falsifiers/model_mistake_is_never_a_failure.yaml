- why: a model that breaks its own invariant is blamed on the system
  edits:
    - file: src/pretense/search/contradiction.ts
      find: "if (invariants.length === 0) return;"
      replace: "if (invariants.length >= 0) return;"
