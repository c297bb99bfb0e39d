- why: the first of two edited statements is taken
  edits:
    - file: src/mutation/falsifiers/following/place.ts
      find: "fitting.length > 1 || "
      replace: ""
