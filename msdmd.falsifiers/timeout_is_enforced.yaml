- why: a check that is killed at its deadline is called a crash
  also: [session_outlives_a_hung_check, stuck_step_is_named]
  edits:
    - file: src/executor/ride/runner-reports.ts
      find: 'outcome: { status: "ERROR", reason: "timeout", message } }'
      replace: "outcome: crash(message) }"
