import { withGo } from "../support/toolchains.js";
import { conforms } from "./conformance.js";

const single = (body: string, rest = "") =>
  `\npackage it\nimport ("os"; "testing"; "time")\nvar _, _ = os.Exit, time.Sleep\nfunc TestA(t *testing.T) { ${body} }\n${rest}\n`;

conforms({
  marker: "//",
  prepare: (project) => (project.write({ "go.mod": "module example.invalid/it\ngo 1.20\n" }), withGo()),
  command: (file) => ["go", "test", `./${file.split("/")[0]}`],
  fileFor: (name) => `${name}/it_test.go`,
  ordinary: `
package it
import ("os"; "os/exec"; "strconv"; "syscall"; "testing")
func TestPasses(t *testing.T) { t.Parallel() }
func TestFails(t *testing.T) { t.Errorf("got %d", 1) }
func TestSkips(t *testing.T) { t.Skip("not today") }
func helper(t *testing.T) {}
func rows(t *testing.T, second func(*testing.T)) { t.Run("fine", func(*testing.T) {}); t.Run("culprit", second) }
func TestRows(t *testing.T) { rows(t, func(*testing.T) {}) }
func TestOddRows(t *testing.T) { rows(t, func(t *testing.T) { t.Fatal("no") }) }
func TestSomeRows(t *testing.T) { rows(t, func(t *testing.T) { t.Skip() }) }
func TestLeavesAProcess(t *testing.T) {
	child := exec.Command("sleep", "600")
	child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	child.Start()
	os.WriteFile(os.Getenv("STRAY_PID"), []byte(strconv.Itoa(child.Process.Pid)), 0o600)
}
`,
  calls: {
    passes: "TestPasses",
    fails: "TestFails",
    // A panic ends the whole binary, so it stands among the disruptive situations.
    throws: null,
    skips: "TestSkips",
    is_expected_to_fail: null,
    is_never_registered: "helper",
    same_title_passing_twin: null,
    same_title_failing_twin: null,
    same_path_twice: null,
    parametrized: "TestRows",
    parametrized_case_fails: "TestOddRows",
    parametrized_case_skips: "TestSomeRows",
    suite_passes: "TestRows",
    suite_test_fails: "TestOddRows",
    suite_test_skips: null,
    set_up_fails: null,
    leaves_a_process: "TestLeavesAProcess",
  },
  disruptive: {
    hangs: single("time.Sleep(time.Hour)"),
    exits_early: single("os.Exit(0)"),
    tear_down_fails: single("", "func TestMain(m *testing.M) { m.Run(); os.Exit(1) }"),
    leaves_a_failure: single('go func() { panic("no") }(); time.Sleep(time.Second)'),
    does_not_load: single("", 'func init() { panic("no") }'),
  },
  disruptiveCall: "TestA",
});
