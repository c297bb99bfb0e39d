// Tells the files that vitest only type-checks from those that it runs, and gives each its project's checker.
import { resolve } from "node:path";
import type { TypedFile } from "../../../languages/javascript/runner/child/types/check-types.js";
import { TYPE_TEST } from "../package.js";
import type { Specification, Vitest } from "./api.js";
import { checkerOutput } from "./internals.js";

/**
 * Of the files that msdmd asks for, those that vitest would not run. They are kept from it, since it would check a
 * whole project and write into its own package. A file named like a type test counts even where `typecheck` is off.
 */
export async function typeTestsAmong(vitest: Vitest, files: string[]): Promise<TypedFile[]> {
  const mayHaveAny = vitest.projects.some(({ config }) => config.typecheck?.enabled);
  if (!mayHaveAny && !files.some((file) => TYPE_TEST.test(file))) return [];
  const specifications = await vitest.globTestSpecifications(files);
  return files.flatMap((file) => {
    const own = specifications.filter(({ moduleId }) => moduleId === file);
    if (own.length > 0) return own.every(isTypeCheck) ? own.map(typedFileOf) : [];
    return TYPE_TEST.test(file) ? { file, isTypeTest: true } : [];
  });
}

export function isTypeCheck({ pool }: Specification): boolean {
  return pool === "typescript";
}

export function typedFileOf(specification: Specification): TypedFile {
  const { moduleId: file, project } = specification;
  const { root, typecheck: { checker, tsconfig } = {} } = project.config;
  const output = checkerOutput(project);
  return {
    file,
    checker,
    tsconfig: tsconfig && resolve(root, tsconfig),
    printed: output === undefined ? undefined : { output, root },
    isTypeTest: isTypeCheck(specification),
    environment: project.name || undefined,
  };
}
