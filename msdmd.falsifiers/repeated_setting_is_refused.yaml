- why: an inner object makes the outer one forget its keys
  edits:
    - file: src/project/config-json.ts
      find: "onObjectEnd: () => void keys.pop(),"
      replace: "onObjectEnd: () => {},"
