import { basename } from "node:path";
import t from "tap";
import { ImportGraph } from "../../../src/languages/javascript/runtime/imports.js";
import { Project } from "../../support/project.js";

t.test("imports are followed in every form, and not from comments or strings", async (t) => {
  const project = new Project({
    ...Object.fromEntries([..."abcdefx"].map((name) => [`${name}.js`, ""])),
    "forms.ts": `import /* first */ "./a.js"; export * from "./b.js"; import c = require("./c.js");
      () => import(\`./d.js\`); module.require("./e.js"); require("./f.js").f;
      // import "./x.js"; require(name)
      const text = 'from "./x.js"';`,
    "computed.js": "import(`./${name}.js`);",
  });
  const reachOf = (file: string) => new ImportGraph().reachOf([project.path(file)]);
  const { files, isComplete } = reachOf("forms.ts");
  t.equal(
    [...files]
      .map((file) => basename(file))
      .sort()
      .join(" "),
    "a.js b.js c.js d.js e.js f.js forms.ts",
  );
  t.strictSame([isComplete, reachOf("computed.js").isComplete], [true, false]);
});
