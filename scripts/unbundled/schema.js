// Stands for `#schema/NAME` where src/ is imported directly, as tests do. package.json passes NAME as the query.
import { readFileSync } from "node:fs";
import { Ajv } from "ajv";

const name = new URL(import.meta.url).search.slice(1);
const schema = readFileSync(new URL(`../../schemas/${name}.schema.json`, import.meta.url), "utf8");

export default new Ajv({ verbose: true, allowUnionTypes: true }).compile(JSON.parse(schema));
