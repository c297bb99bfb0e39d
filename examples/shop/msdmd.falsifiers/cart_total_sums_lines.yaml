- why: each line counts once, whatever its quantity
  edits:
    - file: src/cart.ts
      find: line.priceCents * line.quantity
      replace: line.priceCents
