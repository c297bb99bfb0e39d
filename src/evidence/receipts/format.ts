// A receipt as text: its checksum, and what makes one unusable.
import validate from "#schema/receipt";
import { createHash } from "node:crypto";
import type { Receipt } from "./receipt.js";
import { totalsOf } from "../../model/reports/run.js";
import type { ReceiptSummary, UnusableReceipt } from "../../model/reports/status.js";
import { decode } from "../../project/decode.js";

export type Fault = Pick<UnusableReceipt, "problem" | "message">;

export function printReceipt(receipt: Receipt): string {
  const body = JSON.stringify(receipt);
  return body.slice(0, -1) + endingOf(checksumOf(body));
}

/** The checksum is of the values, so indentation, line ends and encoding may change on the way. */
export function parseReceipt(bytes: Buffer): Receipt | Fault {
  let data: unknown;
  try {
    data = JSON.parse(decode(bytes).text);
  } catch {
    return damaged(bytes.length === 0 ? "it is empty" : "it is cut short, or is not JSON");
  }
  const { checksum, ...body } = Object(data) as Record<string, unknown>;
  const version = body["schemaVersion"];
  if (typeof version === "number" && version > 1) {
    return { problem: "newer-format", message: `it has format ${version}, and this msdmd reads format 1` };
  }
  if (typeof checksum !== "string") return damaged("it has no checksum");
  // As msdmd wrote it, the text before the checksum is the body, which spares printing that again.
  const asWritten = bytes.subarray(0, -endingOf(checksum).length);
  const isAsWritten =
    bytes.toString("utf8", asWritten.length) === endingOf(checksum) &&
    checksum === checksumOf(asWritten, "}");
  if (!isAsWritten && checksum !== checksumOf(JSON.stringify(body)))
    return damaged("its checksum does not match");
  if (!validate(data)) {
    const { instancePath, message } = validate.errors![0]!;
    return damaged(`${instancePath || "it"} ${message}`);
  }
  const receipt = body as unknown as Receipt;
  return { ...receipt, totals: totalsOf(receipt.results) };
}

export function summaryOf({
  id,
  kind,
  finishedAt,
  commit,
  shard,
  interrupted,
  totals,
}: Receipt): ReceiptSummary {
  return { id, kind, finishedAt, commit, ...(shard && { shard }), interrupted, totals };
}

export function damaged(message: string): Fault {
  return { problem: "damaged", message };
}

function endingOf(checksum: string): string {
  return `,"checksum":"${checksum}"}\n`;
}

function checksumOf(body: string | Buffer, rest = ""): string {
  return `sha256:${createHash("sha256").update(body).update(rest).digest("hex")}`;
}
