- why: only the first contract that a check claims is looked up
  edits:
    - file: src/audit/reconcile.ts
      find: for (const id of provenBy(check))
      replace: "for (const id of provenBy(check).slice(0, 1))"
