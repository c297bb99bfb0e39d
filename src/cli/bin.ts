#!/usr/bin/env node
// The `msdmd` executable. The build makes main.ts into main.cjs.
import { loadBundle } from "./code-cache.js";

loadBundle(new URL("./main.cjs", import.meta.url));
