- why: a retry does not join the attempt that is under way, so both find the order unpaid and charge it
  edits:
    - file: src/pay-button.ts
      find: "this.#underWay.get(order) ?? "
      replace: ""
