import { conforms } from "./conformance.js";
import { describeIt, withPackages } from "./describe-it.js";

conforms({
  ...describeIt({ extension: "js", imports: "", afterAll: "after" }),
  prepare: (project) => withPackages(project, { scripts: { test: "mocha" } }),
  command: (file) => ["node_modules/.bin/mocha", file],
});
