- why: a transition that never ran is overlooked
  edits:
    - file: src/pretense/fuzz/fuzz.ts
      find: "!called || idle.length > 0"
      replace: "!called"
