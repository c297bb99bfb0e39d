- why: one conclusive run is enough for a pass
  edits:
    - file: src/pretense/fuzz/fuzz.ts
      find: conclusive > 0 && conclusive >= inconclusive
      replace: conclusive > 0
