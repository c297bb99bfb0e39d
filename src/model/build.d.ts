// What the bundler supplies.
declare module "#schema/*" {
  const validate: ((data: unknown) => boolean) & { errors?: import("ajv").ErrorObject[] | null };
  export default validate;
}
