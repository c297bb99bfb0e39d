// Changes a session's project: reads it afresh under the lock, and saves what the work decides.
import { relative } from "node:path";
import { withWriteLock, type ProjectWriter } from "../../project/writing/lock.js";
import type { Project } from "../reading/project.js";
import type { Session } from "../session.js";

export function changeProject<Result>(
  session: Session,
  work: (project: Project, writer: ProjectWriter) => Promise<Result> | Result,
): Promise<Result> {
  return withWriteLock(session.root, async ({ save, finished }) => {
    session.refresh();
    return work(await session.project(), {
      finished,
      save(files) {
        save(files);
        const paths = files.flatMap(({ path, movedFrom }) => [path, movedFrom ?? []].flat());
        session.update(paths.map((path) => ({ file: relative(session.root, path) })));
      },
    });
  });
}
