- why: a pass counts although a receipt that cannot be read may have replaced it
  edits:
    - file: src/evidence/latest-results.ts
      find: const unseen = isBadNews ?
      replace: const unseen = isBadNews || item ?
