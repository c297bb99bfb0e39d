// Writes CONTRACTS and CHECKS blocks for test projects.
type Entry = Record<string, string | number | undefined>;

export function block(marker: string, name: string, entries: Entry[]) {
  const lines = entries.flatMap(({ id, ...fields }) => [
    `id: ${id}`,
    ...Object.entries(fields).flatMap(([field, value]) =>
      value === undefined ? [] : `  ${field}: ${value}`,
    ),
  ]);
  return [`=== ${name} ===`, ...lines, `=== END ${name} ===`].map((line) => `${marker} ${line}\n`).join("");
}

/** A string stands for a contract with that id. */
export function contracts(marker: string, ...entries: (string | Entry)[]) {
  const whole = (entry: string | Entry) => ({
    given: "a case",
    then: "a result",
    ...(typeof entry === "string" ? { id: entry } : entry),
  });
  return block(marker, "CONTRACTS", entries.map(whole));
}

/** Each entry needs an `id`, which is also the function called unless `call` says otherwise. */
export function checks(marker: string, ...entries: (string | Entry)[]) {
  const whole = (entry: string | Entry) => {
    const fields = typeof entry === "string" ? { id: entry } : entry;
    return { proves: "promise", call: `self::${fields.id}`, mutates: "none", cleanup: "none", ...fields };
  };
  return block(marker, "CHECKS", entries.map(whole));
}
