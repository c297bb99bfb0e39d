import t from "tap";
import { EditableFiles } from "../../../src/mutation/falsifiers/editable.js";
import { followEdits } from "../../../src/mutation/falsifiers/follow.js";
import { projectIn } from "../../support/falsifiers.js";
import { broken, guarded, javascript, python } from "../../support/following.js";

t.test("follows an edit inside a condition", async (t) => {
  const cases = [
    ["is_banned(user, order)", "False", "is_banned(user, wrap(order), strict=True)", "False"],
    [
      "order.weight > LIMIT",
      "order.weight >= LIMIT",
      "round(order.weight) > LIMIT",
      "round(order.weight) >= LIMIT",
    ],
    [
      "order.weight > LIMIT",
      "order.weight >= LIMIT",
      "order.weight + 1 > LIMIT",
      "order.weight + 1 >= LIMIT",
    ],
    ["order.paid and late(user)", "order.paid", "order.paid and late(user, 3)", "order.paid"],
    ["user.banned", "False", "user.banned or order.empty", "False or order.empty"],
    ["user.banned", "False", "user.banned is not None", "False"],
    ["user.banned", "False", "order.user.banned", "False"],
    ["late(order)", "not late(order)", "late(order, user)", "not late(order, user)"],
  ];
  for (const [old, wrong, now, expected] of cases)
    t.equal(broken("a.py", guarded(old), `if ${old}:`, `if ${wrong}:`, guarded(now)), guarded(expected), now);
});

t.test("follows an edit inside a call, and statements that are removed or added", async (t) => {
  const before = python("check(order)\nif user.banned:\n    raise Refused(user)\nreturn send(order)");
  const after = python(
    'check(order, user)\nif user.banned:\n    raise Refused(user, "no")\nreturn send(order, 1)',
  );
  const follow = (find: string, replace: string) => broken("a.py", before, find, replace, after);
  t.equal(follow("check(order)", "pass"), after.replace("check(order, user)", "pass"));
  t.equal(follow("    check(order)\n", ""), after.replace("    check(order, user)\n", ""));
  t.equal(
    follow("    if user.banned:\n        raise Refused(user)\n", ""),
    python("check(order, user)\nreturn send(order, 1)"),
  );
  t.equal(
    follow("return send(order)", "send(order)\n    return None"),
    after.replace("return send(order, 1)", "send(order, 1)\n    return None"),
  );
  const go = (call: string) =>
    `func (s *Shop) Ship(o Order) error {\n\tif err := ${call}; err != nil {\n\t\treturn err\n\t}\n\treturn nil\n}\n`;
  t.equal(
    broken("a.go", go("s.check(o)"), "s.check(o); err != nil", "s.check(o); false", go("s.check(ctx, o)")),
    go("s.check(ctx, o)").replace("err != nil", "false"),
  );
});

t.test("follows renamed names, in the replacement too", async (t) => {
  const before = javascript(
    "const low = order.n < 1;\nconst high = order.n > 9;\nif (low || high) throw new Error(`${low}`);",
  );
  const after = before.replaceAll("low", "tooFew").replaceAll("high", "tooMany").replace("ship", "post");
  t.equal(
    broken("a.js", before, "(low || high)", "(high && low)", after),
    after.replace("tooFew || tooMany", "tooMany && tooFew"),
  );
  t.equal(broken("a.js", before, "`${low}`", "`${high}`", after), after.replace("${tooFew}", "${tooMany}"));
  const labelled = (name: string, value = name) =>
    python(`${name} = order.total\nreturn pay(total=${value})`);
  t.equal(
    broken("a.py", labelled("total"), "pay(total=total)", "pay(total=-total)", labelled("due")),
    labelled("due", "-due"),
  );
});

t.test("follows layout, even where the earlier code is not known", async (t) => {
  const follow = (find: string, replace: string, after: string) =>
    broken("a.js", undefined, find, replace, after);
  t.equal(follow("f('a', b);", "f('a');", 'f(\n  "a",\n  b,\n);\n'), 'f(\n  "a",\n);\n');
  t.equal(follow("return a && b;", "return a;", "return (\n  a &&\n  b\n);\n"), "return (\n  a\n);\n");
  t.equal(follow("x = a && b;", "y();", "x = (\n  a &&\n  b\n);\n"), "y();\n");
  t.equal(
    broken(
      "a.py",
      undefined,
      "  if a:\n    b()\n",
      "  if a:\n    c()\n    b()\n",
      "def f():\n\tif a:\n\t\tb()\n",
    ),
    "def f():\n\tif a:\n\t\tc()\n\t\tb()\n",
  );
  for (const text of ["(a + b) * c", "a+b*cc", "a+b*c; a+b*c"])
    t.equal(follow("a + b * c", "a", text), undefined, text);
  t.equal(follow('say("a b")', "", 'say("a  b")'), undefined);
});

t.test("stays within the function", async (t) => {
  const other = (condition: string) => guarded(condition).replace("ship", "cancel");
  const follow = (before: string, after: string) =>
    broken("a.py", before, "if late(order):", "if False:", after);
  const before = guarded("late(order)");
  t.equal(follow(before, python("return send(order)") + other("late(order, 1)")), undefined);
  t.equal(
    follow(before + other("late( order )"), python("return send(order)") + other("late( order )")),
    undefined,
  );
  t.equal(
    follow(before, other("late(order)") + before),
    other("late(order)") + guarded("False"),
    "a new copy elsewhere",
  );
  t.equal(
    follow(before, other("late(order, 2)") + guarded("late(order, 1)")),
    other("late(order, 2)") + guarded("False"),
  );
});

t.test("leaves code that was rewritten, turned round or already broken", async (t) => {
  const follow = (replace: string, after: string) =>
    broken("a.py", guarded("late(order)"), "if late(order):", replace, after);
  t.equal(follow("if False:", guarded("user.banned")), undefined);
  t.equal(follow("if False:", guarded("False")), undefined);
  const full = "order.weight > LIMIT";
  const turned = python("if order.weight <= LIMIT:\n    return send(order)\nraise Refused()");
  t.equal(broken("a.py", guarded(full), `if ${full}:`, "if False:", turned), undefined);
  const [kept, dropped] = [python("spare = 1\nreturn send(order)"), python("return send(order, 2)")];
  t.equal(
    broken("a.py", kept, "send(order)", "spare", dropped),
    undefined,
    "its replacement names what is gone",
  );
});

t.test("follows a function into the one file that has gained it", async (t) => {
  const edits = [{ file: "a.py", find: "if late(order):", replace: "if False:" }];
  const moved = guarded("late(order, user)");
  const follow = async (before: Record<string, string>, now: Record<string, string>) =>
    followEdits(edits, (file) => before[file], new EditableFiles(await projectIn(now)));
  const before = { "a.py": guarded("late(order)") };
  t.strictSame(await follow(before, { "a.py": "", "b.py": moved }), [
    { file: "b.py", find: "if late(order, user):", replace: "if False:" },
  ]);
  t.equal(await follow({ ...before, "b.py": moved }, { "a.py": "", "b.py": moved }), undefined);
  t.equal(await follow(before, { "b.py": moved, "c.py": moved }), undefined);
});
