// Puts the licences of the packages that the bundle holds beside it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
const notices = Object.entries(packages)
  .filter(([folder, { dev }]) => folder !== "" && !dev)
  .map(([folder, { version }]) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split("node_modules/").at(-1)} ${version}\n\n${readFileSync(`${folder}/${licence}`, "utf8")}`;
  });
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices.join("\n\n"));
