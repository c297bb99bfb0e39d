// Every Node process of a ride loads this first, so it does nothing more unless the process is vitest's command.
if (/\/vitest(?:\.mjs|\/dist\/cli\.js)?$/.test(process.argv[1] ?? "") && process.env["MSDMD_RIDE"])
  require(`${__dirname}/vitest-ride.cjs`);
