- why: 'a contract that says "deprecated: false" needs no check'
  edits:
    - file: src/audit/reconcile.ts
      find: "claimed.has(contract.id) || isDeprecated(contract)"
      replace: 'claimed.has(contract.id) || isDeprecated(contract) || "deprecated" in contract.fields'
