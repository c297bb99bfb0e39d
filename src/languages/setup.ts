// What `msdmd init` and `msdmd migrate` need to know of a language.
export interface SetupRules {
  /** The name, without its extension, of the file that an import of its folder loads. */
  readonly folderModule: string;
}
