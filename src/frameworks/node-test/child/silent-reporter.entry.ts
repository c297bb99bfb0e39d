// A reporter for node:test that prints nothing, so that a check's output is its own.
export default async function* report(events: AsyncIterable<unknown>): AsyncGenerator<string> {
  for await (const _ of events);
  yield "";
}
