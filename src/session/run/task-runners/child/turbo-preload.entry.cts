// Gives the first Node process of each turbo task the variables of msdmd's that turbo dropped.
const { TURBO_HASH: task, TURBO_MSDMD_TASK: restoredFor, TURBO_MSDMD_VARIABLES: variables } = process.env;
// Only once for a task, since a runner removes them again so that its tests do not inherit them.
if (task && variables && task !== restoredFor) {
  process.env["TURBO_MSDMD_TASK"] = task;
  for (const [name, value] of Object.entries(JSON.parse(variables) as Record<string, string>))
    process.env[name] ??= value;
}
