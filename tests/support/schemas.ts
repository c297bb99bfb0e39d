// Validates real output against the published schemas.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { CHECKOUT } from "./project.js";

const ajv = new Ajv({ allowUnionTypes: true, allErrors: true });
for (const name of readdirSync(join(CHECKOUT, "schemas"))) {
  ajv.addSchema(JSON.parse(readFileSync(join(CHECKOUT, "schemas", name), "utf8")), name);
}

/** Empty when `value` fits schemas/NAME.schema.json. */
export function schemaErrors(name: string, value: unknown) {
  return ajv.validate(`${name}.schema.json`, value)
    ? []
    : ajv.errors!.map((error) => `${error.instancePath} ${error.message}`);
}
