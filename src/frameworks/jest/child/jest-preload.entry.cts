// Every Node process of a ride loads this first, so it does nothing more unless the process is jest or its worker.
const isCommand = /\/jest(?:\.js)?$/.test(process.argv[1] ?? "") && process.env["MSDMD_RIDE"];
const isWorker = process.env["MSDMD_JEST_HANDOVER"] && process.env["JEST_WORKER_ID"];
if (isCommand || isWorker) require(`${__dirname}/jest-ride.cjs`);
