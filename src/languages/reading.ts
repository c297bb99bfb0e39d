// What the parser and the audit ask of a language.
export interface ReadingRules {}
