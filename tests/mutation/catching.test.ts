import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { falsifiers } from "../support/falsifiers.js";
import { fatesIn, javascriptPair, MUTATE, situation } from "../support/mutation.js";
import { Project } from "../support/project.js";

const QUICK = [...MUTATE, "--quick"];
const CAP = "exports.cap = (n) => Math.min(n, 9);";
t.test(
  "a library's complaint is a catch, and a slip that the test reports as a failure is none",
  async (t) => {
    const reading = `const read = (name) => require("node:fs").readFileSync(name);\nexports.load = () => read("floor.txt");`;
    const later = `exports.load = async () => {\n  try { await require("node:fs/promises").readFile("floor.txt"); return 200; } catch { return 500; }\n};`;
    const project = new Project({
      "floor.txt": "0",
      "node_modules/query/index.js":
        'exports.find = (page, text) => { if (page !== text) throw new Error("no such text"); };',
      ...situation("library", CAP, 'require("query").find(subject.cap(10), 9);', ["min", "max"]),
      ...situation("property", "exports.cart = () => ({ sum: { net: 1 } });", "subject.cart().sum.net;", [
        "sum",
        "smu",
      ]),
      ...situation("failing", reading, 'try { subject.load(); } catch {\nassert.fail("it threw");\n}', [
        "floor",
        "flor",
      ]),
      ...situation("awaited", later, "assert.equal(await subject.load(), 200);", ["floor", "flor"]),
      ...javascriptPair(
        "builtin",
        'exports.admit = (n) => { if (n > 9) throw new TypeError("too many"); };',
        "subject.admit(9);",
      ),
      ...falsifiers("builtin", ["src/builtin.js", "> 9", "> 8", { raises: "TypeError" }]),
    });
    t.strictSame(fatesIn(project.json(QUICK)), {
      awaited: "crash",
      builtin: "caught",
      failing: "crash",
      library: "caught",
      property: "crash",
    });
  },
);

t.test(
  "Python: slips that are hidden, slips that working code handles, and source that is only read",
  async (t) => {
    const code = `RATES = {"net": 7}
def rate(name):
    return RATES[name]
def status(n):
    try:
        RATES["gross"]
    except KeyError:
        pass
    try:
        return 200 if min(n, 9) > 5 else 400
    except Exception:
        return 500
def tax():
    return rate("net") + 0
def floor(n):
    return max(n, 0)
`;
    const bodies = {
      status: "assert shop.status(7) == 200",
      flag: "try:\n        ok = shop.tax() == 7\n    except Exception:\n        ok = False\n    assert ok",
      source: 'assert "max" in inspect.getsource(shop.floor)',
    };
    const ids = Object.keys(bodies);
    const project = new Project({
      "shop.py": contracts("#", ...ids) + code,
      "test_shop.py": `${checks("#", ...ids.map((id) => ({ id: `test_${id}`, proves: id })))}import inspect, shop
${ids.map((id) => `def test_${id}():\n    ${bodies[id]}\n`).join("")}`,
      ...falsifiers("status", ["shop.py", "min(", "mni("], ["shop.py", "> 5", "> 8"]),
      ...falsifiers("flag", ["shop.py", 'rate("net")', 'rate("nte")'], ["shop.py", "+ 0", "+ 1"]),
      ...falsifiers("source", ["shop.py", "max(", "min("]),
    });
    t.strictSame(fatesIn(project.json(QUICK)), {
      flag: "crash,caught",
      source: "fails-on-any-edit",
      status: "crash,caught",
    });
  },
);
