- why: a capability's variable counts as set when it is not
  edits:
    - file: src/executor/capabilities.ts
      find: return this.context.env[capability.env]
      replace: return capability.env
