// === CONTRACTS ===
// id: name_stays_in_folder
//   given: an uploaded name with slashes or backslashes
//   then: the stored name is only its last part
//
// id: programs_are_refused
//   given: a name that ends in .exe or .sh, in any letter case
//   then: the upload is refused
//
// id: taken_name_gets_number
//   given: a name that is taken, as are some of its numbered forms
//   then: the stored name has the lowest free number
// === END CONTRACTS ===
const REFUSED = ["exe", "sh"];

export function store(name, taken = []) {
  const base = name.split(/[\\/]/).at(-1);
  const dot = base.lastIndexOf(".");
  const [stem, extension] = [base.slice(0, dot), base.slice(dot + 1)];
  if (REFUSED.includes(extension.toLowerCase())) return { isStored: false, name: base };
  let stored = base;
  for (let number = 2; number < 100 && taken.includes(stored); number++)
    stored = `${stem}-${number}.${extension}`;
  return { isStored: true, name: stored };
}
