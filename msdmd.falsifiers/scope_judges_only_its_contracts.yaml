- why: the best contract of a scope decides, not the worst
  edits:
    - file: src/session/status-scope.ts
      find: "lowestOf(contracts.map(({ rung }) => rung))"
      replace: "RUNGS.findLast((best) => contracts.some(({ rung }) => rung === best))!"
