- why: a total of exactly 50.00 pays for shipping
  edits:
    - file: src/cart.ts
      find: totalCents >= FREE
      replace: totalCents > FREE
- why: shipping costs 5.95
  edits:
    - file: src/cart.ts
      find: = 495
      replace: = 595
