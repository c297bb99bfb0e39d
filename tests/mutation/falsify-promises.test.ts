// === CHECKS ===
// id: check_missed_is_recorded
//   proves: missed_falsifier_is_recorded
//   call: self::a falsifier that the checks miss is recorded
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import t from "tap";
import { committed, doubling } from "../support/mutation.js";

t.test("a falsifier that the checks miss is recorded", async (t) => {
  const project = committed(doubling("one"));
  const edit = [
    "--file",
    "src/one.js",
    "--find",
    "n * 2",
    "--replace",
    "n + 4",
    "--why",
    "only 4 is doubled",
  ];
  const { status, stdout } = project.msdmd(["falsify", "one", ...edit]);
  t.equal(status, 1);
  t.match(stdout, /missed {2}only 4 is doubled[^]*\+ exports\.double = \(n\) => n \+ 4;/);
  t.equal(project.git("status", "--porcelain", "-uall").trim(), "?? msdmd.falsifiers/one.yaml");
});
