// Go, beyond the conformance table.
import t from "tap";
import { committed, repository } from "../../support/adoption.js";
import { checks, contracts } from "../../support/blocks.js";
import { outcomesOf } from "../../support/cases.js";
import { staleness, whileEdited } from "../../support/evidence.js";
import { withGo } from "../../support/toolchains.js";

const options = { env: withGo() };
const testFile = (name: string, body: string, head = "") =>
  `${head}${checks("//", { id: `check_${name.toLowerCase()}`, call: `self::Test${name}` })}\npackage cart\nimport "testing"\nfunc Test${name}(t *testing.T) {\n\t${body}\n}\n`;
const shop = (files = {}) =>
  committed(
    repository({
      "msdmd.json": '{ "timeout": 120 }',
      "go.mod": "module example.invalid/shop\ngo 1.20\n",
      "tax/tax.go": "package tax\nconst Rate = 7\n",
      "mail/mail.go": "package mail\n",
      "cart/cart.go": `${contracts("//", "promise")}\npackage cart\nimport "example.invalid/shop/tax"\nfunc Gross(net int) int { return net + net*tax.Rate/100 }\n`,
      "cart/cart_test.go": testFile("Gross", 'if got := Gross(100); got != 107 { t.Fatalf("got %d", got) }'),
      ...files,
    }),
  );

t.test("the audit sees what go test runs, and runs nothing", async (t) => {
  const more = `package cart
func TestMain(m *testing.M) {}
func Testimony(t *testing.T) {}
func BenchmarkGross(b *testing.B) {}
func (s suite) TestMethod(t *testing.T) {}
var text = \`
func TestInString(t *testing.T) {}\`
func Test_plain(*testing.T) {}
func FuzzGross(f *testing.F) {}
func ExampleSilent() {}
func ExampleGross() {
	// Output: 107
}
`;
  const { gaps } = shop({ "cart/more_test.go": more, "cart/testdata/old_test.go": more }).json(["audit"]);
  t.strictSame(
    gaps.map(({ kind, id }) => `${kind} ${id}`),
    ["undeclared-check Test_plain", "undeclared-check FuzzGross", "undeclared-check ExampleGross"],
  );
});

t.test("a panic is an ERROR that spares the others, and so is a package that does not build", async (t) => {
  const project = shop({
    "cart/a_test.go": testFile("Panics", "var none map[int]int; none[1] = 1"),
    "cart/b_windows_test.go": testFile("Gross", "t.Fail()").replace("check_gross", "check_elsewhere"),
    "broken/broken_test.go": testFile("Broken", "undefined()"),
  });
  t.strictSame(outcomesOf(project.json(["run", "--isolation", "session"], options)), {
    check_broken: "ERROR load",
    check_panics: "ERROR exception",
    check_elsewhere: "ERROR not-run",
    check_gross: "PASS",
  });
});

t.test(
  "a cached result never counts, the output is go test's own, and only the packages that were built are inputs",
  async (t) => {
    const project = shop();
    for (const round of ["first", "second"]) {
      const { status, stdout } = project.msdmd(["run", "--", "go", "test", "./cart"], options);
      t.match(
        { status, stdout },
        { status: 0, stdout: /^ok {2}\texample.invalid\/shop\/cart\t[\d.]+s\n[^]*PASS {2}check_gross/ },
        round,
      );
    }
    t.strictSame(whileEdited(project, { "mail/mail.go": "package mail\n\n" }, staleness), {});
    t.strictSame(whileEdited(project, { "tax/tax.go": "package tax\nconst Rate = 8\n" }, staleness), {
      check_gross: "tax/tax.go changed",
    });
    t.strictSame(Object.keys(whileEdited(project, { "tax/more.go": "package tax\n" }, staleness)), [
      "check_gross",
    ]);
  },
);

t.test("the go command is reached whatever GOFLAGS holds, and wherever that is passed on", async (t) => {
  const script = "go build $GOFLAGS ./... && GOFLAGS=-vet=off go test ./cart";
  const report = shop().json(["run", "--", "sh", "-c", script], options);
  t.strictSame(outcomesOf(report), { check_gross: "PASS" });
});

t.test("under -failfast, a parallel test whose subtests may never have started is no PASS", async (t) => {
  const project = shop({
    "cart/a_test.go": testFile("Rows", 't.Parallel(); t.Run("row", func(t *testing.T) { t.Fail() })'),
    "cart/z_test.go": testFile("Last", "t.Fail()"),
  });
  const report = project.json(["run", "--", "go", "test", "-failfast", "./cart"], options);
  t.strictSame(outcomesOf(report), { check_gross: "PASS", check_last: "FAIL assertion" });
  t.match(report.notRun, [{ id: "check_rows", reason: /only in part/ }]);
});

t.test("a falsifier earns the top rung", async (t) => {
  const project = shop();
  const edit = [
    "--file",
    "tax/tax.go",
    "--find",
    "Rate = 7",
    "--replace",
    "Rate = 8",
    "--why",
    "the rate is wrong",
  ];
  t.has(project.msdmd(["falsify", "promise", ...edit], options), { status: 0 });
  project.msdmd(["run"], options);
  project.msdmd(["mutate", "--quick"], options);
  t.has(project.json(["status", "--require", "mutation-verified"]), { status: 0 });
});
