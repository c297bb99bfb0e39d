- why: each check runs the function for itself
  edits:
    - file: src/executor/admission.ts
      find: "`${file}\\0${identityOf(target)}`"
      replace: "`${file}\\0${target.name}\\0${Math.random()}`"
