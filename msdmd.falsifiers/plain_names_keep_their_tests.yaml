- why: an inherited method makes a bare name ambiguous
  edits:
    - file: src/audit/calls/resolver.ts
      find: '{ ...each, obstacle: "not-collected" }'
      replace: "{ ...each }"
