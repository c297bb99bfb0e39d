import type { HostRules } from "../host.js";

export const host: HostRules = {};
