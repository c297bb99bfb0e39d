// What scripts/page-plugin.ts supplies.
declare module "#page/*" {
  const text: string;
  export default text;
}
