- why: only the checks of the later edit are asked what they read
  edits:
    - file: src/mutation/verifying/trial.ts
      find: "!mayFeel(trial, other) && !mayFeel(other, trial)"
      replace: "!mayFeel(trial, other)"
