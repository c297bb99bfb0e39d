// Finds the lines of a file that most resemble a text which is not in it.
import { distance } from "fastest-levenshtein";

/** Edit distance is slow, so only the places that share the most words are measured. */
const MOST_MEASURED = 20;
const LONGEST_MEASURED = 1000;

export function nearestText(wanted: string, text: string): { line: number; text: string } | undefined {
  const lines = text.split("\n");
  const height = wanted.trim().split("\n").length;
  const words = new Set(wanted.match(/\w+|[^\w\s]+/g));
  const shared = lines.map((line) =>
    [...new Set(line.match(/\w+|[^\w\s]+/g))].reduce(
      (sum, word) => sum + (words.has(word) ? word.length : 0),
      0,
    ),
  );
  const totals = [0];
  for (const each of shared) totals.push(totals.at(-1)! + each);
  const target = squeezed(wanted);
  const [best] = lines
    .map((_, at) => ({
      at,
      score: shared[at] ? totals[Math.min(at + height, lines.length)]! - totals[at]! : 0,
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_MEASURED)
    .map(({ at }) => {
      const passage = lines.slice(at, at + height).join("\n");
      const candidate = squeezed(passage);
      // The text may be only part of a line, so the rest of that line costs little.
      const spare = Math.max(0, candidate.length - target.length);
      return { line: at + 1, text: passage, cost: distance(target, candidate) - 0.9 * spare };
    })
    .sort((a, b) => a.cost - b.cost);
  return best;
}

function squeezed(code: string): string {
  return code.replace(/\s+/g, "").slice(0, LONGEST_MEASURED);
}
