- why: a contract that no check proves is drawn as sound
  edits:
    - file: src/audit/diagram/from-graph.ts
      find: if (!node.gaps.includes(gap.kind)) node.gaps.push(gap.kind);
      replace: if (gap.kind !== "unproven-contract" && !node.gaps.includes(gap.kind)) node.gaps.push(gap.kind);
