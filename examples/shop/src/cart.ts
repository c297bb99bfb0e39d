// === CONTRACTS ===
// id: cart_total_sums_lines
//   given: a cart with several lines
//   then:  the total is the sum of price times quantity
//   class: correctness
//
// id: cart_total_never_negative
//   given: a coupon worth more than the cart
//   then:  the total is zero
//   class: correctness
//   requires: cart_total_sums_lines
//
// id: shipping_free_from_threshold
//   given: a total of 50.00 or more
//   then:  shipping is free; below that it costs 4.95
//   class: pricing
// === END CONTRACTS ===

export interface Line {
  priceCents: number;
  quantity: number;
}

const FREE_SHIPPING_CENTS = 5000;
const SHIPPING_CENTS = 495;

export function total(lines: Line[], couponCents = 0): number {
  const sum = lines.reduce((cents, line) => cents + line.priceCents * line.quantity, 0);
  return Math.max(0, sum - couponCents);
}

export function shipping(totalCents: number): number {
  return totalCents >= FREE_SHIPPING_CENTS ? 0 : SHIPPING_CENTS;
}
