// Finds the places where a file binds a pretense model to its system.
import type ts from "typescript";
import { forEachChild } from "./compiler.js";
import { type Imports, importsOf } from "./imports.js";
import { isCall, nameText, unwrapped, variablesOf } from "./nodes.js";
import { startOf } from "./syntax.js";

export interface WitnessPlace {
  line: number;
  /** Absent unless it is the value of a top-level variable, which is all that can be reached from outside. */
  name?: string;
}

export function witnessPlaces(source: ts.SourceFile, lineAt: (offset: number) => number): WitnessPlace[] {
  const imports = importsOf(source);
  const variables = source.statements.flatMap(variablesOf);
  const names = new Map(
    variables.map(({ name, initializer }) => [initializer && unwrapped(initializer), nameText(name)]),
  );
  const places: WitnessPlace[] = [];
  const visit = (node: ts.Node): void => {
    if (isWitness(node, imports)) {
      const name = names.get(node);
      places.push({ line: lineAt(startOf(node, source.text)), ...(name !== undefined && { name }) });
    }
    forEachChild(node, visit);
  };
  visit(source);
  return places;
}

/** `witness(model, system)`, under whatever name it was imported from pretense. */
export function isWitness(value: ts.Node, imports: Imports): boolean {
  // Origins are traced through calls, so only its arguments tell the making of a witness from the running of one.
  if (!isCall(value) || value.arguments.length === 0) return false;
  const origin = imports.originOf(value.expression);
  return !!origin?.module?.includes("pretense") && origin.path.join(".") === "witness";
}
