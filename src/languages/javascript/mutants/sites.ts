// Walks the code of a JavaScript or TypeScript module, finding its mutants and placing the probes that show them reached.
import type ts from "typescript";
import { forEachChild, SyntaxKind } from "../outline/compiler.js";
import { isCall, isFunction, literalText, nameText } from "../outline/nodes.js";
import { startOf } from "../outline/syntax.js";
import { type MutantAnalysis, insertion, type MutantSite } from "../../mutating.js";
import { breakagesOf } from "./operators.js";

type SitePlace = Pick<MutantSite, "scope" | "probes">;
type NodeParts = Partial<Record<string, ts.Node>>;

const NOT_CODE = new Set([
  SyntaxKind.InterfaceDeclaration,
  SyntaxKind.TypeAliasDeclaration,
  SyntaxKind.TypeParameter,
  SyntaxKind.ImportDeclaration,
  SyntaxKind.ImportEqualsDeclaration,
  SyntaxKind.ExportDeclaration,
]);
const OTHER_FUNCTIONS = new Set([SyntaxKind.Constructor, SyntaxKind.GetAccessor, SyntaxKind.SetAccessor]);
const SHORT_CIRCUITS = /^(?:&&|\|\||\?\?)=?$/;

export function analyseSource(source: ts.SourceFile): MutantAnalysis {
  const { text } = source;
  const sites: MutantSite[] = [];
  const probes: MutantAnalysis["probes"] = [];
  const functions: MutantAnalysis["functions"] = [];
  let latest = 0;
  let imports = false;

  function visit(node: ts.Node, parent: ts.Node, outer: SitePlace): void {
    imports ||= loadsModule(node);
    if (isNotCode(node, parent)) return;
    const wrapping = wrappingOf(node, parent, text);
    const place: SitePlace = wrapping ? { scope: outer.scope, probes: [++latest, latest] } : outer;
    const [probe] = place.probes;
    if (wrapping)
      probes.push({
        ...insertion(startOf(node, text), wrapping[0].replace("#", `__msdmd__(${probe})`)),
        probe,
      });
    if (isFunction(node) || OTHER_FUNCTIONS.has(node.kind)) visitFunction(node, parent, place);
    else {
      for (const breakage of breakagesOf(node, parent, text)) sites.push({ ...breakage, ...place });
      forEachChild(node, (child) => visit(child, node, place));
    }
    if (wrapping) probes.push({ ...insertion(node.end, wrapping[1]), probe });
  }

  /** What belongs to the function as a whole is reached when anything in it is. */
  function visitFunction(node: ts.Node, parent: ts.Node, outer: SitePlace): void {
    const { body, name } = node as unknown as NodeParts;
    if (!body) return;
    const scope = nameText(name ?? (parent as unknown as NodeParts)["name"]) ?? (outer.scope || "anonymous");
    const place: SitePlace = { scope, probes: [latest + 1, latest + 1] };
    for (const breakage of breakagesOf(node, parent, text)) sites.push({ ...breakage, ...place });
    if ((body as Partial<ts.Block>).statements?.length) {
      const span = { start: startOf(body, text), end: body.end };
      sites.push({ ...span, ...place, operator: "emptied-body", replacement: "{}", erases: true });
    }
    forEachChild(node, (child) => visit(child, node, place));
    place.probes[1] = latest;
    functions.push({
      start: (node as ts.FunctionLikeDeclaration).parameters.pos,
      end: body.end,
      probes: place.probes,
    });
  }

  forEachChild(source, (child) => visit(child, source, { scope: "", probes: [0, 0] }));
  const directives = source.statements.findIndex((statement) => !isDirective(statement));
  const opening = directives < 0 ? text.length : startOf(source.statements[directives]!, text);
  return { sites, probes, functions, opening, imports };
}

/** The text to put around code that may not run although what holds it does. `#` stands for the probe. */
function wrappingOf(node: ts.Node, parent: ts.Node, text: string): [string, string] | undefined {
  const parts = parent as unknown as NodeParts;
  if (node.kind >= SyntaxKind.FirstStatement && node.kind <= SyntaxKind.LastStatement) {
    if (parent.kind === SyntaxKind.LabeledStatement) return undefined;
    return "statements" in parent && parts["statements"] ? ["#;", ""] : ["{#;", "}"];
  }
  const token = parts["operatorToken"];
  const isConditional =
    node === parts["whenTrue"] ||
    node === parts["whenFalse"] ||
    node === parts["incrementor"] ||
    (node === parts["right"] &&
      !!token &&
      SHORT_CIRCUITS.test(text.slice(startOf(token, text), token.end))) ||
    (node === parts["body"] && parent.kind === SyntaxKind.ArrowFunction && node.kind !== SyntaxKind.Block) ||
    (node === parts["initializer"] && parent.kind === SyntaxKind.Parameter);
  return isConditional ? ["(#,", ")"] : undefined;
}

function isNotCode(node: ts.Node, parent: ts.Node): boolean {
  const { name, propertyName } = parent as unknown as NodeParts;
  const { modifiers } = node as { modifiers?: readonly ts.Node[] };
  const isKey = (node === name || node === propertyName) && "text" in node;
  return (
    NOT_CODE.has(node.kind) ||
    (node.kind >= SyntaxKind.FirstTypeNode && node.kind <= SyntaxKind.LastTypeNode) ||
    isKey ||
    isDirective(node) ||
    loadsModule(node) ||
    !!modifiers?.some(({ kind }) => kind === SyntaxKind.DeclareKeyword)
  );
}

function isDirective(node: ts.Node): boolean {
  return (
    node.kind === SyntaxKind.ExpressionStatement &&
    literalText((node as ts.ExpressionStatement).expression) !== undefined
  );
}

function loadsModule(node: ts.Node): boolean {
  if (isCall(node))
    return node.expression.kind === SyntaxKind.ImportKeyword || nameText(node.expression) === "require";
  return (
    node.kind === SyntaxKind.ImportEqualsDeclaration || !!(node as unknown as NodeParts)["moduleSpecifier"]
  );
}
