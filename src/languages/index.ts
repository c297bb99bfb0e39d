// The list of languages, and which of them a file is written in.
import { extensionOf } from "../model/paths/extension.js";
import { go } from "./go/index.js";
import { component } from "./javascript/component.js";
import { javascript } from "./javascript/index.js";
import type { Language, Marker } from "./language.js";
import { others } from "./other/index.js";
import { python } from "./python/index.js";

export type { Language, Marker };

export const LANGUAGES: readonly Language[] = [javascript, python, go, component, ...others];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((each) => [each, language])),
);

/** Undefined for a file that is no source. */
export function languageOf(file: string): Language | undefined {
  return BY_EXTENSION.get(extensionOf(file));
}

export function markerOf(file: string): Marker | undefined {
  return languageOf(file)?.marker;
}
