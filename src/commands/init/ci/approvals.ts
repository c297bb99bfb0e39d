// The script with which a CI job learns which digests a request's labels approve.
// It stands in the job's file, and runs before anything of the change is installed, so the file's owners control it.

// === CONTRACTS ===
// id: authors_label_approves_nothing
//   given: a request whose msdmd:DIGEST label its own author added last, in a job as init writes it
//   then: the job passes no such digest to the gate
//   class: evidence
// === END CONTRACTS ===

export interface LabelSource {
  /** Statements that define `headers`, and `url`, which is that of the request. */
  setUp: string[];
  /** What follows `url` to list the label events, oldest first. */
  events: string;
  /** Expressions over `request`, and over one `event`. */
  labels: string;
  author: string;
  isAdded: string;
  actor: string;
}

/** A command that prints the digests with commas between them. Labels are read as data, and never reach a shell. */
export function approvalsCommand({ setUp, events, labels, author, isAdded, actor }: LabelSource): string[] {
  return [
    "APPROVED=$(node --input-type=module <<'JS'",
    "const authorMayApprove = false; // A lone maintainer sets this to true.",
    "const { env } = process;",
    ...setUp,
    "async function get(path) {",
    "  const response = await fetch(url + path, { headers });",
    "  if (!response.ok) throw new Error(`${url}${path} answers ${response.status}`);",
    "  return response.json();",
    "}",
    "try {",
    '  const request = await get("");',
    `  const labels = ${labels}.filter((name) => /^msdmd:[0-9a-f]+$/.test(name));`,
    "  const addedBy = new Map();",
    "  for (let page = 1, more = labels.length > 0 && !authorMayApprove; more; page++) {",
    `    const events = await get(\`${events}?per_page=100&page=\${page}\`);`,
    `    for (const event of events) if (${isAdded}) addedBy.set(event.label?.name, ${actor});`,
    "    more = events.length > 0;",
    "  }",
    `  const counts = (name) => authorMayApprove || (addedBy.get(name) ?? ${author}) !== ${author};`,
    "  for (const name of labels) if (!counts(name)) console.error(`${name} does not count: no reviewer added it`);",
    '  console.log(labels.filter(counts).join(","));',
    "} catch (error) {",
    "  console.error(`No label counts, since they could not be read: ${error.message}`);",
    "}",
    "JS",
    ")",
  ];
}
