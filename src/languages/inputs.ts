// What evidence asks of a language, to know which files can change a result.
export interface InputRules {}
