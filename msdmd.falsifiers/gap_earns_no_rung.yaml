- why: a gap that the baseline records does not touch its contract
  edits:
    - file: src/evidence/rungs.ts
      find: gapFinder(gaps);
      replace: gapFinder(gaps.filter((gap) => !gap.baselined));
