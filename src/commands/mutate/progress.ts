// Says in one line how far mutation is, and how long the rest may take.
import type { MutationProgress } from "../../mutation/report.js";

export function mutationProgress(progress: MutationProgress): string {
  const { contracts, surveyed, finished, verified, tried, planned, remainingMs } = progress;
  if (surveyed < contracts) return `[${surveyed}/${contracts}] running the unmutated checks`;
  if (planned === 0) return `[${finished}/${contracts}] ${verified} verified`;
  const estimate = remainingMs === undefined ? "" : `, about ${roughly(remainingMs / 1000)} left`;
  return `[${finished}/${contracts}] ${verified} verified, mutant ${tried} of ${planned}${estimate}`;
}

function roughly(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
