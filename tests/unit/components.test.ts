import t from "tap";
import { contracts } from "../support/blocks.js";
import { projectIn } from "../support/falsifiers.js";

// === CHECKS ===
// id: check_no_block_is_passed_over
//   proves: unread_block_is_named
//   call: self::a block in a component is read, and one in an unknown language is named
//   mutates: none
//   cleanup: none
// === END CHECKS ===

const block = (id: string) => contracts("//", id);

t.test("a block in a component is read, and one in an unknown language is named", async (t) => {
  const files = {
    "a.vue": `<script setup lang="ts">\n${block("first")}</script>\n<template><pre>\n${block("shown")}</pre></template>\n`,
    "b.svelte": `<p>It's</p>\n<script>\n${block("indented").replace(/^(?=.)/gm, "\t")}const text = \`\n${block("quoted")}\`;\n</script>\n`,
    "c.astro": `---\n${block("matter")}---\n<script>\n${block("client")}</script>\n`,
    "d.vue": `<!--\n${contracts("", "commented")}-->\n<template><p /></template>\n`,
    "Cart.cs": `using System;\n${block("unread")}`,
    "bin/deploy": contracts("#", "script"),
    "Plain.cs": "class Plain {}\n",
    "notes.md": block("example"),
    "old/Gone.cs": block("excluded"),
    "msdmd.json": '{ "exclude": ["old"] }',
  };
  for (const saved of [(text: string) => text, (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    const { graph } = await projectIn(
      Object.fromEntries(Object.entries(files).map(([file, text]) => [file, saved(text)])),
    );
    t.strictSame(
      graph.gaps.map(({ kind, id }) => `${kind} ${id}`),
      ["first", "indented", "matter", "client", "commented"].map((id) => `unproven-contract ${id}`),
    );
    t.strictSame(
      [graph.warnings.map(({ file, line }) => `${file}:${line}`), graph.modulesWithoutContracts],
      [["Cart.cs:2", "bin/deploy:1"], []],
    );
  }
});
