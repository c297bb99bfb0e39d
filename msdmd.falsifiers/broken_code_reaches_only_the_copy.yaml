- why: a variable that names a folder of the repository is passed on as it is
  edits:
    - file: src/mutation/scratch/runner.ts
      find: "redirect.variables(process.env)"
      replace: "redirect.variables({})"
