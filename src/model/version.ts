// Which msdmd this is. The build supplies both values, and they are missing where src/ is imported directly.
declare const MSDMD_VERSION: string | undefined;
declare const MSDMD_BUILD: string | undefined;

export const VERSION = typeof MSDMD_VERSION === "string" ? MSDMD_VERSION : "0.0.0-unbuilt";

/** A digest of the sources, which keys the caches. Sources that were not built share a cache with no other process. */
export const BUILD = typeof MSDMD_BUILD === "string" ? MSDMD_BUILD : `unbuilt-${performance.timeOrigin}`;
