- why: an outline is kept once it has been made with any surroundings
  edits:
    - file: src/session/reading/scan.ts
      find: "found.digest !== surroundings"
      replace: "found.digest !== surroundings && !surroundings"
