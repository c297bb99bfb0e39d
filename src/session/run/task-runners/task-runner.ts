// A tool that runs the tasks of a workspace's packages, and may answer one from its cache.

export interface CachedTask {
  /** As the tool prints it. */
  id: string;
  /** The package's folder, absolute. */
  folder: string;
  /** The task's name, and its command where that is known. */
  description: string;
}

export interface TaskRunner {
  name: string;
  /** The files that mark the top of one of its workspaces. */
  markers: string[];
  /** What makes it run a task that it has in its cache. */
  bypass: string;
  /** The command's environment, changed so that msdmd's variables reach each task. */
  prepare?(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
  /** The tasks that its cache answered in runs that began after `since`, in milliseconds since 1970. */
  cachedTasks(workspace: string, since: number): CachedTask[];
}
