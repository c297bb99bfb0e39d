- why: only files that were seen to be read count
  edits:
    - file: src/evidence/inputs/unobserved.ts
      find: return !isModule(path) && !this.isIgnored(path);
      replace: return false;
