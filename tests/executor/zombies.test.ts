import { spawn } from "node:child_process";
import { once } from "node:events";
import t from "tap";
import { hasOnlyZombies } from "../../src/executor/process/strays.js";

// It waits for its child's end without reaping it.
const NEVER_REAPS = `import os, sys
pid = os.fork()
if pid == 0:
    os.setsid()
    os._exit(0)
os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
print(pid, flush=True)
sys.stdin.read()`;

t.test("a group whose processes have ended is not waited for, even if nobody reaps them", async (t) => {
  const parent = spawn("python3", ["-c", NEVER_REAPS], { detached: true });
  t.teardown(() => parent.kill());
  const zombie = Number(await once(parent.stdout, "data"));
  t.ok(process.kill(-zombie, 0), "the system still lists the group");
  t.strictSame([hasOnlyZombies(zombie), hasOnlyZombies(parent.pid!)], [true, false]);
});
