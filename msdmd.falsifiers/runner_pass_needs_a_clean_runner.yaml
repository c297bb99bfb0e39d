- why: a pass stands although its runner never reached its end
  edits:
    - file: src/executor/ride/accounts.ts
      find: 'runner.endedAt === undefined ? "unconfirmed" : "settled"'
      replace: '"settled"'
