// Stands for `#schema/NAME` where src/ is imported directly, as tests do. package.json passes NAME as the query.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const name = new URL(import.meta.url).search.slice(1);
let compiled;

// The schema is compiled at first use, since most tests that import it validate nothing.
export default function validate(value) {
  const { Ajv } = createRequire(import.meta.url)("ajv");
  const schema = readFileSync(new URL(`../../schemas/${name}.schema.json`, import.meta.url), "utf8");
  compiled ??= new Ajv({ verbose: true, allowUnionTypes: true }).compile(JSON.parse(schema));
  const isValid = compiled(value);
  validate.errors = compiled.errors;
  return isValid;
}
