- why: output that only seems new counts as built from the edited source
  edits:
    - file: src/evidence/code/build-age.ts
      find: "known[path] && isPart(path)"
      replace: "!known[path] && isPart(path)"
