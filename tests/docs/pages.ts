// The manual's pages, and their fenced blocks.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../support/project.js";

const inFolder = (folder: string) =>
  readdirSync(join(CHECKOUT, folder)).flatMap((name) => (name.endsWith(".md") ? `${folder}/${name}` : []));

export const PAGES = ["README.md", "SKILL.md", "CHANGELOG.md", ...inFolder("docs"), ...inFolder("doctrine")];

export function textOf(page: string) {
  return readFileSync(join(CHECKOUT, page), "utf8");
}

export function fenced(page: string, language: string) {
  return [...textOf(page).matchAll(/^```(\w*)\n([^]*?)^```$/gm)].flatMap(([, tag, body]) =>
    tag === language ? body! : [],
  );
}
