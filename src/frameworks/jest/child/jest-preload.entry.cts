// Every Node process of a ride loads this first, so it does nothing more unless the process runs jest or is its worker.
const { beforeNxExecutor } =
  require("../../../languages/javascript/runner/child/nx-executor.js") as typeof import("../../../languages/javascript/runner/child/nx-executor.js");

const plugIn = (): typeof import("./ride.js") => require(`${__dirname}/jest-ride.cjs`);
if (process.env["MSDMD_JEST_HANDOVER"] && process.env["JEST_WORKER_ID"]) plugIn().rideInWorker();
else if (process.env["MSDMD_RIDE"]) {
  if (/\/jest(?:\.js)?$/.test(process.argv[1] ?? "")) plugIn().rideInCommand();
  beforeNxExecutor(/\/@nx\/jest\/.*\/jest\.impl\.js$/, (file) => plugIn().rideInCaller(file));
}
