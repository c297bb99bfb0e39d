// What `msdmd init` asks of a language.
export interface SetupRules {}
