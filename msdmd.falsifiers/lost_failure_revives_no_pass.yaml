- why: a failure that could not be written leaves the earlier pass standing
  edits:
    - file: src/evidence/recording.ts
      find: isBadNews && markUnrecorded(root, receipt.id)
      replace: isBadNews && !!markUnrecorded
