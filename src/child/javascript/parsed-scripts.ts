// Asks V8's debugger which files this thread has compiled. That takes some tens of milliseconds.
let kept: string[] | undefined;

/** File URLs. V8 forgets which blocks have run once its debugger is turned off, so under coverage it stays on. */
export function parsedScripts(mayMeasureCoverage = false): string[] {
  if (kept) return kept;
  const session = new (process.getBuiltinModule("node:inspector").Session)();
  const urls: string[] = [];
  session.connect();
  session.on("Debugger.scriptParsed", ({ params: { url } }) => url.startsWith("file:///") && urls.push(url));
  session.post("Debugger.enable");
  if (mayMeasureCoverage || process.env["NODE_V8_COVERAGE"]) {
    session.post("Debugger.setSkipAllPauses", { skip: true });
    kept = urls;
  } else session.disconnect();
  return urls;
}
