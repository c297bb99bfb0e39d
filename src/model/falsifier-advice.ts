// The commands that give a contract its first falsifier.
export function noFalsifierAdvice(id: string): string {
  const command = `msdmd falsify ${shellWord(id)}`;
  return `it has no falsifier: record an edit that breaks it with \`${command} --file F --find TEXT --replace TEXT --why TEXT\`, or see \`${command} --suggest\``;
}

export function shellWord(id: string): string {
  return /^[\w.:/@+-]+$/.test(id) ? id : `'${id.replaceAll("'", "'\\''")}'`;
}
