// Where a contract's falsifiers are kept, and which contract a file there belongs to.
export const FALSIFIERS_FOLDER = "msdmd.falsifiers";

/** Windows keeps these names for devices, whatever the extension. */
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

export function falsifierFileOf(contract: string): string {
  const name = contract.replace(/[^\w.-]|^\./gu, percentEncoded);
  return `${FALSIFIERS_FOLDER}/${DEVICE.test(name) ? name.replace(/^./, percentEncoded) : name}.yaml`;
}

/** Undefined for a path that is not msdmd.falsifiers/NAME.yaml. */
export function contractOfFile(file: string): string | undefined {
  const name = /^msdmd\.falsifiers\/([^/]+)\.yaml$/.exec(file)?.[1];
  return name?.replace(/(?:%[\dA-F]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
}

/** Notes for people, and what editors and git leave, may share the folder. Any other file is meant to be read. */
export function falsifierFilesIn(paths: readonly string[]): string[] {
  return paths.filter(
    (path) => path.startsWith(`${FALSIFIERS_FOLDER}/`) && !/\/\.[^/]*$|\.(?:md|txt)$|~$/i.test(path),
  );
}

function percentEncoded(character: string): string {
  return Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");
}
