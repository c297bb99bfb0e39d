// What mutation asks of a language.
export interface MutatingRules {}
