// The reporter that node:test is started with: it hands every event to the harness.
const harness = Reflect.get(globalThis, Symbol.for("msdmd.harness")) as
  { onTestEvent(event: unknown): void } | undefined;

export default async function* report(events: AsyncIterable<unknown>): AsyncGenerator<string> {
  for await (const event of events) harness?.onTestEvent(event);
  yield "";
}
