// Reads a project's falsifiers, and adds the gaps that they have to its graph.
import type { DeclaringProject } from "./project.js";

export interface FalsifiedProject {}

export async function withFalsifiers(
  project: DeclaringProject,
): Promise<DeclaringProject & FalsifiedProject> {
  return project;
}
