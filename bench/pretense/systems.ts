// The shrinker was tuned on the first list. The second was written after it was finished, and only judges it.
import { allocator } from "./held-out/allocator.js";
import { calendar } from "./held-out/calendar.js";
import { rateLimiter } from "./held-out/rate-limiter.js";
import type { Specimen } from "./specimen.js";
import { bank } from "./tuning/bank.js";
import { cart } from "./tuning/cart.js";
import { editor } from "./tuning/editor.js";
import { logStore } from "./tuning/log-store.js";
import { lruCache } from "./tuning/lru-cache.js";
import { ringBuffer } from "./tuning/ring-buffer.js";
import { meter } from "./tuning/meter.js";

export const TUNING: Specimen[] = [bank, cart, editor, logStore, lruCache, meter, ringBuffer];

export const HELD_OUT: Specimen[] = [allocator, calendar, rateLimiter];
