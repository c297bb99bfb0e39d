// === CHECKS ===
// id: check_total_sums_lines
//   proves: cart_total_sums_lines
//   call: self::testTotalSumsLines
//   mutates: none
//   cleanup: none
//
// id: check_oversized_coupon
//   proves: cart_total_never_negative
//   call: self::testOversizedCoupon
//   requires: node
//   timeout: 5
//   mutates: none
//   cleanup: none
//
// id: check_shipping_threshold
//   proves: shipping_free_from_threshold
//   call: self::shipping is free from exactly 50.00
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import assert from "node:assert/strict";
import test from "node:test";
import { shipping, total } from "../src/cart.js";

export function testTotalSumsLines() {
  const lines = [
    { priceCents: 250, quantity: 2 },
    { priceCents: 1000, quantity: 3 },
  ];
  assert.equal(total(lines), 3500);
}

export function testOversizedCoupon() {
  assert.equal(total([{ priceCents: 500, quantity: 1 }], 900), 0);
}

test("shipping is free from exactly 50.00", () => {
  assert.equal(shipping(4999), 495);
  assert.equal(shipping(5000), 0);
});
