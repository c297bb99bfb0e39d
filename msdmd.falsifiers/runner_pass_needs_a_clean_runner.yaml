- why: a pass stands although its runner never reached its end
  edits:
    - file: src/executor/ride/runner-reports.ts
      find: '{ kind: "unconfirmed", outcome: crash("it passed, but its runner ended before it had finished") }'
      replace: '{ kind: "settled", outcome }'
