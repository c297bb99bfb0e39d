import t from "tap";
import * as p from "../../src/pretense/index.js";
import { NOTHING } from "../../src/pretense/domains/domain.js";
import { Stream } from "../../src/pretense/random.js";

const names = new p.PretenseSet(["ann", "bob", "cy", "gone"]);
names.delete("gone");
const numbers = new p.PretenseMap([0, 1, 2, 3].map((n) => [n, n]));

/** Each domain, with its default example and values that it must refuse. */
const DOMAINS = {
  oneOf: [p.oneOf("x", 2, { a: [1] }), "x", ["y", "2", { a: [2] }]],
  bool: [p.bool(), false, [0, "true"]],
  int: [p.int(), 0, [0.5, "1", NaN, 2 ** 53]],
  "int, negative": [p.int({ min: -9, max: -3 }), -3, [-2, -10]],
  "int, huge": [p.int({ min: -Number.MAX_SAFE_INTEGER, max: Number.MAX_SAFE_INTEGER }), 0, [Infinity]],
  "int, sampled": [p.int({ min: 0 }).sample(10, 20), 10, [-1]],
  "int, filtered": [p.int({ min: 0, max: 99 }).filter((n) => n % 2 === 1), 1, [2, 101]],
  float: [p.float({ min: 0.25, max: 0.75 }), 0.25, [0.2, NaN, 1]],
  "float, huge": [p.float({ min: -Number.MAX_VALUE, max: Number.MAX_VALUE }), 0, [Infinity]],
  above: [p.above(10), 11, [10, 9, Infinity]],
  "above a fraction": [p.above(0.5), 0.5000000000000001, [0.5]],
  below: [p.below(-4), -5, [-4, 0]],
  "near a string": [p.near("Key"), "Key0", ["Key", 3]],
  "near a number": [p.near(7), 8, [7, "8"]],
  text: [p.text(), "", [1, null]],
  "text of a length": [p.text({ minLength: 2, maxLength: 4 }), "aa", ["a", "abcde"]],
  pattern: [p.text(/[A-Z]{2}-\d{1,3}(\.x|y)?/), "AA-0", ["AA-", " AA-1", "AA-1\n"]],
  "pattern, lookahead": [p.text(/^(?!a)\w+@(?<host>[^\s@]+?)$/m), "b@a", ["a@b", "b@b\nb@b"]],
  "pattern, unicode": [p.text(/\p{Script=Greek}+\u{1F600}/u), "Ͱ😀", ["a😀"]],
  "pattern, escapes": [p.text(/\(\/[\]\\-]\x41\)|no/i), "(/-a)", ["(/]B)"]],
  array: [
    p.array(p.int({ min: 1, max: 5 }), { minLength: 1, maxLength: 3 }),
    [1],
    [[], [0], [1, 1, 1, 1], "1"],
  ],
  tuple: [
    p.tuple(p.bool(), p.text(), p.optional(p.int())),
    [false, ""],
    [[true], [true, "", undefined], [true, "", 1, 1]],
  ],
  record: [
    p.record({ id: p.keyOf(names), tags: p.optional(p.array(p.text())) }),
    { id: "ann" },
    [{}, { id: "ann", tags: undefined }, { id: "ann", more: 1 }, null],
  ],
  optional: [p.optional(p.int()), p.NotBound, [undefined, null]],
  weighted: [p.weighted([5, p.int({ min: 3, max: 9 })], [1, p.text()], [0, p.bool()]), 3, [2, null]],
  member: [names.member(), "ann", ["gone", "Ann"]],
  "non-member": [names.nonMember(p.text({ minLength: 1 })), "a", ["ann", "", 1]],
  "non-member, crowded": [numbers.nonMember(p.int({ min: 0, max: 4 })), 4, [0, 3, 5]],
  subset: [names.subset({ minLength: 1 }), ["ann"], [[], ["ann", "ann"], ["gone"]]],
  custom: [
    p.custom({
      example: 1n,
      contains: (n) => typeof n === "bigint" && n > 0n,
      draw: (r) => BigInt(r.integer(1, 99)),
      smaller: (n) => [n / 2n, -n],
    }),
    1n,
    [0n, 1],
  ],
};

for (const [name, [domain, example, outsiders]] of Object.entries(DOMAINS)) {
  t.test(`laws: ${name}`, async (t) => {
    const drawn = domain.examples(150);
    const outside = (values) => values.filter((value) => !domain.contains(value));
    const offered = drawn.flatMap((value) => [...domain.smaller(value), ...domain.larger(value)]);
    const mended = outsiders.map((value) => domain.nearest(value));
    t.strictSame(outside([example, ...drawn, ...offered, ...mended]), [], "whatever it gives, it recognises");
    t.strictSame(
      outsiders.filter((value) => domain.contains(value)),
      [],
      "it refuses outsiders",
    );
    t.strictSame(domain.example(), example, "its example is fixed");
    t.strictSame(domain.examples(150), drawn, "a seed gives the same values");
    const uphill = drawn.filter((value) =>
      [...domain.smaller(value)].some((less) => domain.rank(less) > domain.rank(value)),
    );
    t.strictSame(uphill, [], "smaller never ranks higher");
    const endless = drawn.slice(0, 20).filter((value) => {
      for (let steps = 0; steps < 500; steps++) {
        const smaller = [...domain.smaller(value)];
        if (smaller.length === 0) return false;
        value = smaller[0];
      }
      return true;
    });
    t.strictSame(endless, [], "shrinking ends");
  });
}

t.test("what a domain draws is not all that it accepts", async (t) => {
  const amount = p.int({ min: 0 }).sample(0, 1000);
  const drawn = amount.examples(500);
  t.strictSame([Math.min(...drawn), Math.max(...drawn), amount.contains(5000)], [0, 1000, true]);
  t.strictSame([...new Set(p.above(10).examples(200))].sort(), [11, 12, 13, 14]);
  t.ok(p.above(10).contains(10.5) && p.above(10).contains(1e9));
});

t.test("weights decide how often an alternative is drawn", async (t) => {
  const drawn = p
    .weighted([9, p.oneOf("often")], [1, p.oneOf("seldom")], [0, p.oneOf("never")])
    .examples(2000);
  const share = (value) => Math.round((10 * drawn.filter((each) => each === value).length) / drawn.length);
  t.strictSame([share("often"), share("seldom"), drawn.includes("never")], [9, 1, false]);
});

t.test("an empty domain draws nothing, and has no example", async (t) => {
  const nobody = p.keyOf(new Set());
  const full = p.notKeyOf(new Set([false, true]), p.bool());
  for (const domain of [
    nobody,
    full,
    p.oneOf(),
    p.int({ min: 1, max: 0 }),
    p.int({ min: 1, max: 0 }).sample(0, 5),
    p.tuple(nobody),
    p.array(nobody, { minLength: 1 }),
  ]) {
    t.equal(domain.draw(new Stream(1)), NOTHING, domain.describe());
    t.throws(() => domain.example(), p.ModelError);
  }
});

t.test("collections remember their last 50 removed keys", async (t) => {
  const keys = Array.from({ length: 60 }, (_, n) => n);
  for (const collection of [new p.PretenseSet(keys), new p.PretenseMap(keys.map((key) => [key, 0]))]) {
    collection.delete(-1);
    t.strictSame(collection.removed, []);
    collection.clear();
    t.strictSame(collection.removed, keys.slice(10).reverse());
    if (collection instanceof Set) collection.add(59);
    else collection.set(59, 0);
    t.equal(collection.removed[0], 58, "a key that is back is not removed");
  }
});

t.test(
  "non-members are removed keys, near misses, arbitrary values, and at last sequential ones",
  async (t) => {
    const drawn = names.nonMember(p.text()).examples(300);
    t.ok(["gone", "an", "BOB", "cy "].every((key) => drawn.includes(key)));
    t.ok(new Set(drawn).size > 50);
    const taken = new Set(Array.from({ length: 500 }, (_, n) => n));
    t.equal(p.notKeyOf(taken, p.int({ min: 0 }).sample(0, 5)).example(), 500);
  },
);

t.test("a placeholder fails loudly, and so does a domain that makes no sense", async (t) => {
  const later = p.unspecified("the currency");
  const uses = [
    () => later.example(),
    () => later.contains(1),
    () => p.array(later, { minLength: 1 }).examples(1),
  ];
  for (const use of uses) t.throws(use, { name: "ModelError", message: /the currency was left unspecified/ });
  const mistakes = [
    () => p.int({ max: undefined }),
    () => p.int({ maximum: 3 }),
    () => p.int(0, 5),
    () => p.int().sample(5, 1),
    () => p.above(undefined),
    () => p.near({}),
    () => p.text(/(a)\1/),
    () => p.text(/(?=a)b/).example(),
    () => p.array(3),
    () => p.record({ kind: "fixed" }),
    () => p.weighted([-1, p.bool()]),
    () => p.keyOf([1]),
    () => p.notKeyOf(new Set()),
    () => p.custom({ example: 1, contains: () => false }),
  ];
  for (const mistake of mistakes) t.throws(mistake, p.ModelError, String(mistake));
});
