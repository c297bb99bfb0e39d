// === CONTRACTS ===
// id: reads_a_version
//   given: a version as text
//   then: its numbers and tags come back, and format undoes parse
//
// id: refuses_other_text
//   given: something that is no version
//   then: it is refused
//
// id: orders_releases
//   given: two releases
//   then: the first number that differs decides
//
// id: orders_previews
//   given: previews of one release
//   then: they come before it, in the order of their tags
//
// id: bumps_a_level
//   given: a version and a level
//   then: that level rises, and the lower ones are zero
//
// id: meets_comparisons
//   given: a range of comparisons
//   then: all of one alternative must hold
//
// id: meets_shorthands
//   given: a range with ^ or ~
//   then: it admits only compatible versions
//
// id: picks_the_best
//   given: versions and a range
//   then: the highest that satisfies it comes back
//
// id: finds_the_place
//   given: sorted versions and another
//   then: its place among them comes back
//
// id: measures_distance
//   given: two versions
//   then: the highest level that differs comes back, with its steps
// === END CONTRACTS ===
const PATTERN = /^v?(\d+)\.(\d+)\.(\d+)(?:-([\w.]+))?$/;
const LEVELS = ["major", "minor", "patch"];

export function parse(text) {
  if (typeof text !== "string") throw new TypeError("a version is a string");
  const match = PATTERN.exec(text.trim());
  if (match === null) throw new RangeError(`not a version: ${text}`);
  const [major, minor, patch] = match.slice(1, 4).map(Number);
  const tags = match[4] === undefined ? [] : match[4].split(".");
  return { major, minor, patch, tags };
}

export function format({ major, minor, patch, tags }) {
  const core = [major, minor, patch].join(".");
  return tags.length > 0 ? `${core}-${tags.join(".")}` : core;
}

function compareTag(a, b) {
  const aIsNumber = /^\d+$/.test(a);
  const bIsNumber = /^\d+$/.test(b);
  if (aIsNumber && bIsNumber) return Math.sign(Number(a) - Number(b));
  if (aIsNumber !== bIsNumber) return aIsNumber ? -1 : 1;
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

function compareTags(a, b) {
  if (a.length === 0 || b.length === 0) return Math.sign(b.length - a.length);
  for (let at = 0; at < Math.min(a.length, b.length); at++) {
    const order = compareTag(a[at], b[at]);
    if (order !== 0) return order;
  }
  return Math.sign(a.length - b.length);
}

export function compare(left, right) {
  const a = parse(left);
  const b = parse(right);
  for (const level of LEVELS) {
    if (a[level] !== b[level]) return a[level] > b[level] ? 1 : -1;
  }
  return compareTags(a.tags, b.tags);
}

export function bump(text, level) {
  const position = LEVELS.indexOf(level);
  if (position < 0) throw new RangeError(`not a level: ${level}`);
  const version = parse(text);
  const lower = LEVELS.slice(position + 1);
  const isRelease = version.tags.length > 0 && lower.every((each) => version[each] === 0);
  if (!isRelease) version[level] += 1;
  for (const each of lower) version[each] = 0;
  return format({ ...version, tags: [] });
}

function ceilingOf(sign, text) {
  const { major, minor } = parse(text);
  if (sign === "~") return bump(text, "minor");
  if (major > 0) return bump(text, "major");
  return minor > 0 ? bump(text, "minor") : bump(text, "patch");
}

function meets(version, condition) {
  const [, sign, bound] = /^([<>]=?|[~^=]?)(.*)$/.exec(condition);
  const order = compare(version, bound);
  if (sign === "<") return order < 0;
  if (sign === "<=") return order <= 0;
  if (sign === ">") return order > 0;
  if (sign === ">=") return order >= 0;
  if (sign === "~" || sign === "^") return order >= 0 && compare(version, ceilingOf(sign, bound)) < 0;
  return order === 0;
}

export function satisfies(version, range) {
  const isPreview = parse(version).tags.length > 0;
  return range.split("||").some((alternative) => {
    const conditions = alternative.trim().split(/\s+/);
    if (isPreview && !conditions.some((each) => each.includes("-"))) return false;
    return conditions.every((each) => each === "*" || meets(version, each));
  });
}

export function best(versions, range) {
  let found = null;
  for (const version of versions) {
    if (!satisfies(version, range)) continue;
    if (found === null || compare(version, found) > 0) found = version;
  }
  return found;
}

export function insertionPoint(sorted, version) {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (compare(sorted[middle], version) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function distance(from, to) {
  const a = parse(from);
  const b = parse(to);
  const level = LEVELS.find((each) => a[each] !== b[each]);
  if (level !== undefined) return { level, steps: b[level] - a[level] };
  return { level: compareTags(a.tags, b.tags) === 0 ? "none" : "preview", steps: 0 };
}
