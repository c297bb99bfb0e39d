// What mutation needs to know of JavaScript and TypeScript.
import type { MutatingRules } from "../mutating.js";
import { testSettingsIn } from "./test-settings.js";

export const mutating: MutatingRules = {
  vocabulary: {
    absentValue: /^(?:undefined|null|'')$/,
    sawAbsent: /^Received: (?:undefined|null)$/m,
    askedForAnything:
      /^(?:\w*Error: )?(?:expect\(\w*\)\S*\.(?:toBe(?:Defined|Truthy|InstanceOf)|not\.toBe(?:Null|Undefined))\(|expected \S+ (?:to (?:be (?:defined|truthy|an? |type of)|exist)|(?:not to|to not) ))/,
    sawNoException: /^Missing expected|\bto (?:throw|be thrown)/,
    crashDump: /\bNode\.js v\d/,
    anyReturn: /\breturn\b|=>(?!\s*\{)/,
    emptyReturn:
      /(?:\breturn\b[ \t]*|=>\s*(?!\{))(?:(?:undefined|null|void 0|""|''|\[\]|\{\})(?: as [\w .]+|!)?)?[ \t]*(?=[;,)}\n]|\/\/|$)/,
    throwing: /\b(?:throw|reject)\b/,
    failsOnAnyError:
      /\b(?:fail|unreachable|doesNot(?:Throw|Reject)|not\.(?:toThrow\w*|to\.throw))\(|\bthrow\b|\((?:true|false)\b/,
  },
  testSettingsIn,
  behaviourOf: async (file, text) => (await import("./mutants/behaviour.js")).behaviourOf(file, text),
  openReader: async () => (await import("./mutants/reader.js")).reader,
  highlightedAs: (file) => (/\.[cm]?tsx?$/i.test(file) ? "typescript" : undefined),
};
