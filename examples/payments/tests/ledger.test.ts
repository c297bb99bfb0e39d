// === CHECKS ===
// id: check_sqlite_ledger
//   proves: ledger_counts_each_charge_once
//   call: self::sqliteLedger
//   requires: sql.js
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import { witness } from "msdmd/pretense";
import { SqliteLedger } from "../src/sqlite-ledger.js";
import { ledger } from "./ledger-model.js";

export const sqliteLedger = witness(ledger, () => new SqliteLedger(), {
  teardown: (system) => (system as SqliteLedger).close(),
});
