- why: a receipt is deleted although it keeps an older pass from coming back
  edits:
    - file: src/evidence/receipts/eviction.ts
      find: return stands || others.some((other) => replaces(held, other) && !isReplaced(other));
      replace: return stands;
