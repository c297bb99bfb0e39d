// The races that the search and the shrinker were tuned on.
import { Locks, locksUnless, race, Store, type Race } from "./race.js";

const KEYS = ["a", "b", "c"];
const AMOUNTS = [1, 2, 3, 5, 8];

const lostUpdate = race({
  name: "lost-update",
  fewestSteps: 3,
  create(buggy, scheduled) {
    const [store, locks] = [scheduled(new Store<number>()), locksUnless(buggy)];
    const balance = async (key: string): Promise<number> => (await store.get(key)) ?? 0;
    const deposit = (key: string, amount: number): Promise<void> =>
      locks.holding(key, async () => store.set(key, (await balance(key)) + amount));
    return { deposit, balance };
  },
  start: (): Record<string, number> => ({ a: 0, b: 0, c: 0 }),
  operations: {
    deposit: { args: [KEYS, AMOUNTS], run: (s, key, amount) => void (s[key] += amount) },
    balance: { args: [KEYS], reads: true, run: (s, key) => s[key] },
  },
});

const checkThenAct = race({
  name: "check-then-act",
  fewestSteps: 2,
  create(buggy, scheduled) {
    const [store, locks] = [scheduled(new Store<string>()), locksUnless(buggy)];
    const book = (seat: string, guest: string): Promise<boolean> =>
      locks.holding(seat, async () => !(await store.get(seat)) && (await store.set(seat, guest), true));
    const cancel = (seat: string): Promise<void> => locks.holding(seat, () => store.delete(seat));
    return { book, cancel, guest: (seat: string) => store.get(seat) };
  },
  start: () => new Map<string, string>(),
  operations: {
    book: { args: [KEYS, ["ann", "bob"]], run: (s, seat, guest) => !s.has(seat) && !!s.set(seat, guest) },
    cancel: { args: [KEYS], run: (s, seat) => void s.delete(seat) },
    guest: { args: [KEYS], reads: true, run: (s, seat) => s.get(seat) },
  },
});

const doubleInitialisation = race({
  name: "double-initialisation",
  fewestSteps: 2,
  create(buggy, scheduled) {
    const server = scheduled({ connect: async () => ({ sent: 0 }) });
    let connection: { sent: number } | Promise<{ sent: number }> | undefined;
    const connected = async (): Promise<{ sent: number }> =>
      (connection ??= buggy ? await server.connect() : server.connect());
    return { send: async () => ++(await connected()).sent, ping: async () => "pong" };
  },
  start: () => ({ sent: 0 }),
  operations: {
    send: { args: [], run: (s) => ++s.sent },
    ping: { args: [], reads: true, run: () => "pong" },
  },
});

const staleCacheFill = race({
  name: "stale-cache-fill",
  fewestSteps: 3,
  create(buggy, scheduled) {
    const [store, cache, locks] = [
      scheduled(new Store<number>()),
      new Map<string, number>(),
      locksUnless(buggy),
    ];
    const get = (key: string): Promise<number> =>
      locks.holding(key, async () => {
        if (!cache.has(key)) cache.set(key, (await store.get(key)) ?? 0);
        return cache.get(key)!;
      });
    const put = (key: string, value: number): Promise<void> =>
      locks.holding(key, async () => void (await store.set(key, value), cache.delete(key)));
    return { get, put };
  },
  start: () => new Map<string, number>(),
  operations: {
    get: { args: [KEYS], reads: true, run: (s, key) => s.get(key) ?? 0 },
    put: { args: [KEYS, AMOUNTS], run: (s, key, value) => void s.set(key, value) },
  },
});

const lockOrder = race({
  name: "lock-order-deadlock",
  fewestSteps: 2,
  create(buggy, scheduled) {
    const [store, locks] = [scheduled(new Store<number>()), new Locks()];
    const read = async (key: string): Promise<number> => (await store.get(key)) ?? 0;
    const add = async (key: string, amount: number): Promise<void> =>
      store.set(key, (await read(key)) + amount);
    async function transfer(from: string, to: string, amount: number): Promise<void> {
      if (from === to) return;
      const [first, second] = buggy ? [from, to] : [from, to].sort();
      await locks.holding(first!, async () => {
        await read(first!);
        await locks.holding(second!, async () => (await add(from, -amount), add(to, amount)));
      });
    }
    return { transfer, balance: (key: string) => locks.holding(key, () => read(key)) };
  },
  start: (): Record<string, number> => ({ a: 0, b: 0, c: 0 }),
  operations: {
    transfer: {
      args: [KEYS, KEYS, AMOUNTS],
      run: (s, from, to, amount) => void ((s[from]! -= amount), (s[to] += amount)),
    },
    balance: { args: [KEYS], reads: true, run: (s, key) => s[key] },
  },
});

export const RACES_TUNING: Race[] = [
  lostUpdate,
  checkThenAct,
  doubleInitialisation,
  staleCacheFill,
  lockOrder,
];
