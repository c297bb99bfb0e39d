// === CHECKS ===
// id: check_pays_once
//   proves: order_is_charged_once
//   call: self::testPaysOnce
//   mutates: none
//   cleanup: none
//
// id: check_lost_acknowledgement
//   proves: order_is_charged_once
//   call: self::testLostAcknowledgement
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import assert from "node:assert/strict";
import { fake, faultReport, withFaults } from "msdmd/pretense";
import { keyPerAttempt, pay } from "../src/checkout.js";
import { ledger } from "./ledger-model.js";

const order = { number: 7, customer: "carol", cents: 2500 };

export async function testPaysOnce(): Promise<void> {
  const double = fake(ledger);
  assert.deepEqual(await pay(double, order), await pay(double, order));
  assert.equal(await double.total("carol"), 2500);
}

export async function testLostAcknowledgement(): Promise<void> {
  assert.equal(await chargedDespiteLoss(), 2500);
  // The mistake passes every test in which the ledger answers. Here it charges twice.
  assert.equal(await chargedDespiteLoss(keyPerAttempt), 5000);
}

async function chargedDespiteLoss(keyFor?: typeof keyPerAttempt): Promise<number> {
  const flaky = withFaults(fake(ledger), {
    seed: 1,
    rules: [{ method: "charge", fault: "lost-ack", calls: [1] }],
  });
  await pay(flaky, order, keyFor);
  assert.deepEqual(faultReport(flaky).triggered, ["charge lost-ack"]);
  return flaky.total("carol");
}
