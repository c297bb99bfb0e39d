- why: the last check is dealt to no shard
  edits:
    - file: src/model/shard.ts
      find: at % count === index - 1
      replace: at % count === index - 1 && at < keys.length - 1
