// What the bundler supplies.
declare const MSDMD_VERSION: string;
/** A digest of the sources that this build was made from. */
declare const MSDMD_BUILD: string;

declare module "#schema/*" {
  const validate: ((data: unknown) => boolean) & { errors?: import("ajv").ErrorObject[] | null };
  export default validate;
}
