// Names the tests that a runner collected and that the audit, which executes nothing, could not see.
import type { RunReport } from "../../model/reports/run.js";
import type { Outline } from "../../model/source.js";
import { isNamedBy, type RegisteredTest } from "../../model/test-id.js";
import { groupBy } from "../../model/lists/group-by.js";
import { chosenBy } from "../../project/roles.js";
import type { Project } from "../reading/project.js";

type Collected = RegisteredTest & { line?: number | undefined };

/** A test that a check covers is accounted for, seen or not. */
export function unseenTests(
  collected: Collected[],
  { sources, graph, config }: Project,
): NonNullable<RunReport["unseenTests"]> {
  if (collected.length === 0) return [];
  const factsByFile = new Map(sources.map((facts) => [facts.file, facts]));
  const checksByFile = groupBy(graph.checks, ({ file }) => file);
  const isChosen = chosenBy(config);
  const unseen = collected.flatMap((test) => {
    const { file, line, path, template, isFunction } = test;
    const facts = factsByFile.get(file);
    // A file that configuration leaves out is unseen on purpose. One in a folder such as build/ is not.
    if (facts ? facts.outline && isInOutline(test, facts.outline) : !isChosen(file)) return [];
    if (checksByFile.get(file)?.some(({ target }) => target && isNamedBy(target, test))) return [];
    const name = [...path.slice(0, -1), template ?? path.at(-1)].join(isFunction ? "." : " > ");
    return { file, ...(line !== undefined && { line }), name };
  });
  return [...new Map(unseen.map((each) => [`${each.file}\0${each.name}`, each])).values()];
}

function isInOutline(test: Collected, { callables, registrations }: Outline): boolean {
  if (test.isFunction)
    return callables.some(({ name, executable }) => executable && name === test.path.join("."));
  const title = test.template ?? test.path.at(-1)!;
  if (registrations.some((each) => each.wrappedAt && title.includes(each.title))) return true;
  // Whatever a computed title comes out as, the audit has seen the call that registers it.
  return registrations.some(
    (registration) =>
      (registration.computed || registration.title === title) &&
      isNamedBy(
        {
          type: "registration",
          name: title,
          framework: "",
          registration: { ...registration, computed: undefined, ...(registration.computed && { title }) },
        },
        test,
      ),
  );
}
