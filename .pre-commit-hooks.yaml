- id: msdmd
  name: msdmd audit
  description: Reconciles the CONTRACTS and CHECKS that are being committed.
  entry: msdmd audit --staged
  language: node
  # A commit that only deletes a check names no file, and must be judged too.
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
