- why: a check that a missing capability kept from running has no say
  edits:
    - file: src/mutation/verifying/bluntness.ts
      find: '["requires", "not-run",'
      replace: '["not-run",'
