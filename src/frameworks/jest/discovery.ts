import type { Discovery } from "../discovery.js";

export const discovery: Discovery = {};
