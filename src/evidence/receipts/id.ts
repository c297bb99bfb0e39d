// A receipt's id: a time, so that ids sort, and a random part, so that no two jobs pick the same.
import { randomBytes } from "node:crypto";

const ID = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(\d{3})Z-[\da-f]{8}$/;

export function isReceiptId(text: string): boolean {
  return !Number.isNaN(timeOf(text));
}

/** The time, moved past the previous receipt's where this machine's clock is behind the one that wrote it. */
export function nextReceiptId(previous: string | null): string {
  const time = Math.max(Date.now(), previous === null ? 0 : timeOf(previous) + 1);
  return `${new Date(time).toISOString().replace(/[-:.]/g, "")}-${randomBytes(4).toString("hex")}`;
}

function timeOf(id: string): number {
  return ID.test(id) ? Date.parse(id.replace(ID, "$1-$2-$3T$4:$5:$6.$7Z")) : NaN;
}
