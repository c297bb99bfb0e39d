- why: each attempt has a key of its own, so one whose acknowledgement was lost is charged again
  edits:
    - file: src/checkout.ts
      find: keyFor = keyPerOrder
      replace: keyFor = keyPerAttempt
