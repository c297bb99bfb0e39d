// Races that were written after the search and the shrinker were finished, and only judge them.
import { locksUnless, race, Store, type Race } from "./race.js";

const writeSkew = race({
  name: "write-skew",
  fewestSteps: 2,
  create(buggy, scheduled) {
    const [away, locks] = [scheduled(new Store<boolean>()), locksUnless(buggy)];
    const leave = (doctor: string): Promise<boolean> =>
      locks.holding("rota", async () => {
        if (await away.get(doctor === "ann" ? "bob" : "ann")) return false;
        await away.set(doctor, true);
        return true;
      });
    return { leave, come: (doctor: string) => locks.holding("rota", () => away.delete(doctor)) };
  },
  start: () => new Set<string>(),
  operations: {
    leave: {
      args: [["ann", "bob"]],
      run: (s, doctor) => !s.has(doctor === "ann" ? "bob" : "ann") && !!s.add(doctor),
    },
    come: { args: [["ann", "bob"]], run: (s, doctor) => void s.delete(doctor) },
  },
});

const tornRead = race({
  name: "torn-read",
  fewestSteps: 2,
  create(buggy, scheduled) {
    const [store, locks] = [scheduled(new Store<number>()), locksUnless(buggy)];
    const read = async (): Promise<number> =>
      ((await store.get("low")) ?? 0) + ((await store.get("high")) ?? 0);
    const write = async (value: number): Promise<void> => (
      await store.set("low", value),
      store.set("high", value)
    );
    return {
      write: (value: number) => locks.holding("pair", () => write(value)),
      read: () => locks.holding("pair", read),
    };
  },
  start: () => ({ sum: 0 }),
  operations: {
    write: { args: [[1, 2, 3]], run: (s, value) => void (s.sum = 2 * value) },
    read: { args: [], reads: true, run: (s) => s.sum },
  },
});

const doubleDelivery = race({
  name: "double-delivery",
  fewestSteps: 3,
  create(buggy, scheduled) {
    const [store, locks] = [scheduled(new Store<number>()), locksUnless(buggy)];
    const jobs: number[] = [];
    const take = (): Promise<number | undefined> =>
      locks.holding("cursor", async () => {
        const cursor = (await store.get("cursor")) ?? 0;
        if (cursor === jobs.length) return undefined;
        await store.set("cursor", cursor + 1);
        return jobs[cursor];
      });
    return { add: (job: number) => locks.holding("cursor", async () => void jobs.push(job)), take };
  },
  start: (): number[] => [],
  operations: {
    add: { args: [[1, 2, 3]], run: (s, job) => void s.push(job) },
    take: { args: [], run: (s) => s.shift() },
  },
});

export const RACES_HELD_OUT: Race[] = [writeSkew, tornRead, doubleDelivery];
