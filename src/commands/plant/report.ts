// The result of `msdmd plant`.
import type { Gap, GapKind } from "../../model/graph.js";

export type PlantedFault = "orphan contract" | "phantom proves" | "unresolvable call" | "undeclared check";

export interface Planting {
  language: string;
  fault: PlantedFault;
  file: string;
  expected: GapKind;
  /** Null where the fault went unnoticed. */
  observed: Gap | null;
}
