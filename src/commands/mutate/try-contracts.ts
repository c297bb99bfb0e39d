export type { TrialOptions } from "../../session/trials/try-contracts.js";
