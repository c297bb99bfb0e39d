// What the audit asks of a test framework, executing nothing.
export interface Discovery {}
