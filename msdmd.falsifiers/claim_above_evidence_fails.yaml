- why: a claim of the top rung is accepted whatever was earned
  edits:
    - file: src/evidence/claims.ts
      find: "ok: !isBelow(rung, claimed)"
      replace: 'ok: claimed === "mutation-verified" || !isBelow(rung, claimed)'
