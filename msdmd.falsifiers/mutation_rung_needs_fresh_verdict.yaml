- why: a stale verdict still counts
  edits:
    - file: src/evidence/blockers.ts
      find: if (verdict.stale)
      replace: if (verdict.stale && !verdict.verified)
