- why: a coupon worth more than the cart gives a negative total
  edits:
    - file: src/cart.ts
      find: Math.max(0, sum - couponCents)
      replace: sum - couponCents
