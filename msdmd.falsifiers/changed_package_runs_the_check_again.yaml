- why: a file that was edited after the install is not read
  edits:
    - file: src/evidence/machine/packages.ts
      find: "[...records, ...edited].sort()"
      replace: "[...records].sort()"
