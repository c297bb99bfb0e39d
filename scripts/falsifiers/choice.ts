// Chooses and orders the contracts whose falsifiers .ci/run tries.
// Most of our checks start the whole command line, so by their inputs any commit would affect them all.
// A contract counts as affected when a commit touches its module, its checks, its falsifiers or a file that those edit.

const SHARES = 10;

/**
 * `changed` lists the files of recent commits, newest first, and `turn` grows with each commit.
 * The queue takes affected contracts and this turn's share of the rest by turns, so that a short run has some of each.
 */
export function chooseContracts(
  filesById: Map<string, string[]>,
  changed: string[],
  turn: number,
): { queue: string[]; affected: string[] } {
  const ids = [...filesById.keys()].sort();
  const affected = [
    ...new Set(changed.flatMap((file) => ids.filter((id) => filesById.get(id)!.includes(file)))),
  ];
  const share = ids.filter((id, index) => index % SHARES === turn % SHARES && !affected.includes(id));
  const queue = ids.flatMap((_, index) => [affected[index] ?? [], share[index] ?? []].flat());
  return { queue, affected };
}
