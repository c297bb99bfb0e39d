// The shrinker was tuned on the first list. The second was written after it was finished, and only judges it.
// Whoever changes the shrinker moves the second list into the first, and writes three new systems. That is how
// allocator, calendar and rate-limiter got there: held out, they reached the known minimum on 105 of 150 finds.
import { orderBook } from "./held-out/order-book.js";
import { savepoints } from "./held-out/savepoints.js";
import { sparseFile } from "./held-out/sparse-file.js";
import type { Specimen } from "./specimen.js";
import { allocator } from "./tuning/allocator.js";
import { bank } from "./tuning/bank.js";
import { calendar } from "./tuning/calendar.js";
import { cart } from "./tuning/cart.js";
import { editor } from "./tuning/editor.js";
import { logStore } from "./tuning/log-store.js";
import { lruCache } from "./tuning/lru-cache.js";
import { meter } from "./tuning/meter.js";
import { rateLimiter } from "./tuning/rate-limiter.js";
import { ringBuffer } from "./tuning/ring-buffer.js";

export const TUNING: Specimen[] = [
  allocator,
  bank,
  calendar,
  cart,
  editor,
  logStore,
  lruCache,
  meter,
  rateLimiter,
  ringBuffer,
];

export const HELD_OUT: Specimen[] = [orderBook, savepoints, sparseFile];
