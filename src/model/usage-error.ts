/** msdmd cannot do the job as asked. The command line shows the message alone and exits 2. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
