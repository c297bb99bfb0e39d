- why: a contract that requires the falsified one counts as unrelated
  edits:
    - file: src/mutation/verifying/neighbours.ts
      find: this.#required(id).has(contract.id) ||
      replace: ""
