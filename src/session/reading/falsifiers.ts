// Reads a project's falsifiers, and adds the gaps that they have to its graph.
import type { Falsifier } from "../../model/mutation.js";
import { falsifierFilesIn } from "../../mutation/falsifiers/names.js";
import type { DeclaringProject } from "./project.js";

export interface FalsifiedProject {
  /** By contract id. A contract whose file is malformed has an empty list, and a gap. */
  falsifiers: ReadonlyMap<string, Falsifier[]>;
}

export async function withFalsifiers(
  project: DeclaringProject,
): Promise<DeclaringProject & FalsifiedProject> {
  if (falsifierFilesIn(project.tree.paths).length === 0) return { ...project, falsifiers: new Map() };
  const { readFalsifierFiles } = await import("../../mutation/falsifiers/list.js");
  const files = await readFalsifierFiles(project.tree);
  const falsifiers = new Map(files.map(({ contract, falsifiers: own }) => [contract, own]));
  return { ...project, falsifiers };
}
