// Every Node process of a ride loads this first, so it does nothing more unless the process runs vitest.
const { beforeNxExecutor } =
  require("../../../languages/javascript/runner/child/nx-executor.js") as typeof import("../../../languages/javascript/runner/child/nx-executor.js");

const plugIn = (): typeof import("./ride.js") => require(`${__dirname}/vitest-ride.cjs`);
if (process.env["MSDMD_RIDE"]) {
  if (/\/vitest(?:\.mjs|\/dist\/cli\.js)?$/.test(process.argv[1] ?? "")) void plugIn().rideInCommand();
  beforeNxExecutor(/\/@nx\/.*\/vitest\.impl\.js$/, (file) => void plugIn().rideInCaller(file));
}
