import { conforms } from "./conformance.js";
import { describeIt } from "./describe-it.js";

conforms({
  ...describeIt({
    extension: "mjs",
    imports: 'import { after, beforeEach, describe, it } from "node:test";',
    afterAll: "after",
  }),
  prepare: () => ({}),
  command: (file) => ["node", "--test", file],
});
