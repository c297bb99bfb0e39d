// What every language's reader gives: where the strings and comments are, and what can be called.
import type { Outline } from "../model/source.js";
import type { Region, SyntaxFault } from "./regions.js";

export interface Reading {
  regions(): Region[];
  outline?(): Outline;
  fault?: SyntaxFault | undefined;
}

export type Reader = (text: string, file: string) => Reading;
