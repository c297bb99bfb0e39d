// The source files in languages that msdmd does not read. A block in one of them must not be passed over in silence.
import { languageOf } from "../languages/index.js";
import type { Config } from "../model/config.js";
import { extensionOf } from "../model/paths/extension.js";
import { chosenBy } from "./roles.js";
import { skipRule } from "./skipped.js";

// === CONTRACTS ===
// id: unread_block_is_named
//   given: a source file that holds a block, in a language that msdmd does not read
//   then: the audit names the file and the line in a warning
//   class: evidence
// === END CONTRACTS ===

/** A list of what is source, so that the hook opens no image, and no document that only shows a block. */
const EXTENSIONS = new Set(
  `adb ads asm bash bat bicep bzl c++ cjsx clj cljc cljs cmake cmd cob coffee cr cs cshtml css cu cue cxx d dart
  dockerfile eex ejs el elm erb erl f f90 f95 fish frag fs fsi fsx gd gjs gleam glsl gql gradle graphql groovy gts hbs
  hcl heex hh hlsl hrl htm html hx hxx inc ino ipp j2 jinja jl jsonnet jsp ksh kts less lhs liquid lisp m marko mk ml mli
  mm mojo move nim nix njk nu odin pas php phtml pl pm prisma proto ps1 psm1 pug purs pxd pyi pyw pyx qml r rake razor re
  rego res riot rkt s sass sc scala scm scss sol star styl sv tcl tf thrift toml twig v vala vb vert vhd vhdl vim wat wgsl
  yaml yml zig zsh`.split(/\s+/),
);
/** Scripts, a Makefile and a Dockerfile have no extension. Neither have these, which are prose. */
const PROSE = /(?:^|\/)(?:README|CHANGE|HISTORY|NEWS|NOTES|TODO|LICEN[CS]E|COPYING)[^/]*$/;

export function unreadSourceFiles(paths: string[], config: Config): string[] {
  const isSource = (file: string): boolean =>
    EXTENSIONS.has(extensionOf(file)) || (extensionOf(file) === "" && !PROSE.test(file));
  const files = paths.filter(
    (file) => isSource(file) && !languageOf(file) && !file.startsWith("msdmd.falsifiers/"),
  );
  if (files.length === 0) return [];
  const [isSkipped, isChosen] = [skipRule(paths), chosenBy(config)];
  return files.filter((file) => !isSkipped(file) && isChosen(file));
}
