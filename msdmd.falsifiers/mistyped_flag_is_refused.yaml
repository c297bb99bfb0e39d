- why: an unknown flag is passed over
  edits:
    - file: src/cli/arguments.ts
      find: throw new UsageError(`unknown option ${typed}${didYouMean(typed, known)}`);
      replace: continue;
- why: the next flag is taken for a forgotten value
  edits:
    - file: src/cli/arguments.ts
      find: takesValue(word) && !words[at + 1]?.startsWith("--")
      replace: takesValue(word)
- why: a value outside the choices is accepted
  edits:
    - file: src/cli/arguments.ts
      find: "!choices.includes(value!)"
      replace: "!value"
