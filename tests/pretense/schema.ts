// Validates a value against one of the published schemas.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { CHECKOUT } from "../support/project.js";

export function schemaErrors(name: string, value: unknown) {
  const validate = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(readFileSync(join(CHECKOUT, `schemas/${name}.schema.json`), "utf8")),
  );
  return validate(value) ? [] : validate.errors;
}
