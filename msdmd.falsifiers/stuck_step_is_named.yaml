- why: the harness hears of a transition without its arguments, so the steps before the stuck one cannot be repeated
  edits:
    - file: src/pretense/sequence/sequence.ts
      find: "this.#target.censor.redact(describeStep(step))"
      replace: "rule.name"
