// The checkout's secret key. Receipts travel as CI artifacts, where a plain hash of a short value could be guessed.
import { createHmac, randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { STATE_FOLDER, stateFolder } from "../state-folder.js";

const KEY_FILE = "key";
const HASH_LENGTH = 16;

export type KeyedHash = (value: unknown) => string;

/** Undefined where this checkout has no key. */
export function readKey(root: string): KeyedHash | undefined {
  let key: Buffer;
  try {
    key = readFileSync(join(root, STATE_FOLDER, KEY_FILE));
  } catch {
    return undefined;
  }
  return key.length === 0 ? undefined : hashUnder(key);
}

/** Where no key can be stored, this one serves once, and so its hashes equal no others. */
export function readOrMakeKey(root: string): KeyedHash {
  const stored = readKey(root);
  if (stored) return stored;
  const key = randomBytes(32).toString("hex");
  try {
    // Of two jobs that make one at once, the first to append decides, since only its part is read.
    writeFileSync(join(stateFolder(root, "."), KEY_FILE), key, { mode: 0o600, flag: "a" });
  } catch {
    // The receipt cannot be written either, and the run says so.
  }
  return readKey(root) ?? hashUnder(Buffer.from(key));
}

/** What a receipt says of the checkout that made it. */
export function checkoutOf(hash: KeyedHash): string {
  return hash("checkout");
}

function hashUnder(key: Buffer): KeyedHash {
  return (value) =>
    createHmac("sha256", key.subarray(0, 64))
      .update(JSON.stringify(value))
      .digest("base64url")
      .slice(0, HASH_LENGTH);
}
