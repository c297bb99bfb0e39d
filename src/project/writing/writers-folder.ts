// Where writers keep their locks, drafts and journals. The audit looks for it without loading the code that writes.
export const WRITERS_FOLDER = ".msdmd/writing";
