// The real ledger, in SQLite.
import { randomUUID } from "node:crypto";
import initSqlJs from "sql.js";
import { type Ledger, NotRefundable, type Receipt } from "./ledger.js";

const { Database } = await initSqlJs();

export class SqliteLedger implements Ledger {
  readonly #db = new Database().run(
    "CREATE TABLE charges (id TEXT PRIMARY KEY, key TEXT UNIQUE, customer TEXT, cents INTEGER, refunded DEFAULT 0)",
  );

  async charge(key: string, customer: string, cents: number): Promise<Receipt> {
    this.#db.run("INSERT OR IGNORE INTO charges (id, key, customer, cents) VALUES (?, ?, ?, ?)", [
      randomUUID(),
      key,
      customer,
      cents,
    ]);
    const [id, charged] = this.#row("SELECT id, cents FROM charges WHERE key = ?", key);
    return { id: String(id), cents: Number(charged) };
  }

  async refund(id: string): Promise<void> {
    this.#db.run("UPDATE charges SET refunded = 1 WHERE id = ? AND refunded = 0", [id]);
    if (this.#db.getRowsModified() === 0) throw new NotRefundable(id);
  }

  async total(customer: string): Promise<number> {
    return Number(
      this.#row("SELECT total(cents) FROM charges WHERE customer = ? AND NOT refunded", customer)[0],
    );
  }

  close(): void {
    this.#db.close();
  }

  #row(query: string, value: string): unknown[] {
    return this.#db.exec(query, [value])[0]!.values[0]!;
  }
}
