// === CHECKS ===
// id: check_tox_and_nox
//   proves: ride_follows_tox_and_nox
//   call: self::tox and nox give evidence for each environment, with their settings as they are
//   timeout: 300
//   requires: python3
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import t from "tap";
import { onPath, programs } from "../../support/toolchains.js";
import { declared, NO_PLUG_INS, pythonProject, runOf } from "./projects.js";

t.test("tox and nox give evidence for each environment, with their settings as they are", async (t) => {
  const project = pythonProject({
    ".gitignore": ".tox\n.nox\n__pycache__\n",
    "tox.ini": `[tox]
env_list = wide, narrow
[testenv]
package = skip
system_site_packages = true
env_dir = {work_dir}/both
pass_env = VIRTUALENV_*
set_env =
    PYTHONPATH = lib
    SHAPE = {env_name}
commands = python -m unittest test_a
`,
    "noxfile.py": `import nox
@nox.session(python=False)
@nox.parametrize("shape", ["wide", "narrow"], ids=["wide", "narrow"])
def shape(session, shape):
    import sys
    session.run(sys.executable, "-m", "unittest", "test_a", env={"PYTHONPATH": "lib", "SHAPE": shape})
`,
    "lib/shapes.py": "WANTED = 'wide'\n",
    "test_a.py": declared(`import os, shapes, unittest
class Case(unittest.TestCase):
    def test_a(self): self.assertEqual(os.environ["SHAPE"], shapes.WANTED)`),
  });
  const bin = programs("python=3.12", "tox", "nox");
  const env = { ...onPath(bin), ...NO_PLUG_INS, VIRTUAL_ENV: undefined, VIRTUALENV_NO_SEED: "1" };
  for (const tool of ["tox", "nox"]) runOf(project, ["--", tool], env);
  const [{ environments }] = project.json(["status"]).checks;
  t.strictSame(Object.fromEntries(environments.map(({ name, state }) => [name, state])), {
    wide: "passed",
    narrow: "failed",
    "shape(wide)": "passed",
    "shape(narrow)": "failed",
  });
});
