// Parses one file of falsifiers. This loads the YAML library, so import it only when there is a file to parse.
import { posix } from "node:path";
import { isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument } from "yaml";
import type { Falsifier, FalsifierEdit } from "../../model/mutation.js";
import { didYouMean } from "../../model/lists/nearest.js";
import type { FalsifierFault, FalsifierFile } from "./falsifier-file.js";

const QUOTE = "put the text in single quotes, or under `|-`";
const SHAPE = "write a list of falsifiers, each with `why` and `edits`; `msdmd falsify` writes one";

/** A file with a fault gives no falsifiers, since a verdict needs every one of them. */
export function parseFalsifiers(file: string, contract: string, text: string): FalsifierFile {
  try {
    return {
      file,
      contract,
      falsifiers: new EntryReader(text.replace(/\r\n?/g, "\n")).falsifiers(file, contract),
    };
  } catch (error) {
    if (error instanceof MalformedFile) return { file, contract, falsifiers: [], fault: error.fault };
    throw error;
  }
}

class MalformedFile extends Error {
  constructor(readonly fault: FalsifierFault) {
    super(fault.message);
  }
}

class EntryReader {
  readonly #lines = new LineCounter();
  readonly #document;

  constructor(text: string) {
    // Under the failsafe schema `0.10`, `true` and `null` are the text that they look like.
    this.#document = parseDocument(text, {
      schema: "failsafe",
      lineCounter: this.#lines,
      prettyErrors: false,
    });
  }

  falsifiers(file: string, contract: string): Falsifier[] {
    const { errors, warnings, contents } = this.#document;
    const [error] = [...errors, ...warnings];
    if (error) {
      const { line } = this.#lines.linePos(error.pos[0]);
      throw new MalformedFile({
        line,
        message: `is not valid YAML: ${error.message}`,
        remedy: `mend it; for code, ${QUOTE}`,
      });
    }
    if (
      !contents ||
      (isSeq(contents) && contents.items.length === 0) ||
      (isScalar(contents) && !contents.value)
    )
      throw new MalformedFile({
        line: 1,
        message: "is empty",
        remedy: "record a falsifier with `msdmd falsify`, or delete the file",
        isEmpty: true,
      });
    return this.#list(contents, "the file", SHAPE).map((node) => {
      const { why, edits, also, raises } = this.#fields(
        node,
        "a falsifier",
        ["why", "edits"],
        ["also", "raises"],
      );
      const list = this.#list(edits, "`edits`", "list at least one edit, with `file`, `find` and `replace`");
      return {
        file,
        line: this.#lineOf(node),
        contract,
        why: this.#word(why, "why"),
        edits: list.map((edit) => this.#edit(edit)),
        also: (isSeq(also) ? also.items : also ? [also] : []).map((id) => this.#word(id as Node, "also")),
        ...(raises && { raises: this.#word(raises, "raises") }),
      };
    });
  }

  #edit(node: Node): FalsifierEdit {
    const fields = this.#fields(node, "an edit", ["file", "find", "replace"], []);
    const [find, replace] = [this.#text(fields["find"], "find"), this.#text(fields["replace"], "replace")];
    if (find === "")
      this.#refuse(fields["find"], "has an empty `find`", `give the text to replace; ${QUOTE}`);
    if (find === replace)
      this.#refuse(node, "has an edit that changes nothing", "make `replace` differ from `find`");
    const file = posix.normalize(this.#word(fields["file"], "file").replaceAll("\\", "/"));
    return { file, find, replace, line: this.#lineOf(node) };
  }

  #fields(
    node: Node,
    what: string,
    required: string[],
    optional: string[],
  ): Record<string, Node | undefined> {
    const keys = [...required, ...optional];
    const remedy = `${what} has the keys ${keys.join(", ")}`;
    if (!isMap(node)) this.#refuse(node, `has ${what} that is not a map`, remedy);
    const fields: Record<string, Node | undefined> = {};
    for (const { key, value } of node.items) {
      const name = String(key);
      if (!keys.includes(name))
        this.#refuse(key as Node, `has the unknown key "${name}"`, remedy + didYouMean(name, keys));
      fields[name] = this.#resolved(value as Node);
    }
    const missing = required.find((name) => !fields[name]);
    if (missing) this.#refuse(node, `has ${what} without \`${missing}\``, remedy);
    return fields;
  }

  #list(node: Node | undefined, what: string, remedy: string): Node[] {
    if (!isSeq(node) || node.items.length === 0)
      this.#refuse(node, `is invalid: ${what} holds no list`, remedy);
    return node.items.map((item) => this.#resolved(item as Node));
  }

  #word(node: Node | undefined, key: string): string {
    return this.#text(node, key).trim() || this.#refuse(node, `has an empty \`${key}\``, "fill it in");
  }

  #text(node: Node | undefined, key: string): string {
    // YAML reads `&mask` as an anchor and `! done` as a tag, and would drop them from the code without a word.
    if (!isScalar(node) || node.tag === "!" || (node.anchor && !node.value))
      this.#refuse(node, `has a \`${key}\` that YAML does not read as text`, QUOTE);
    return String(node.value ?? "").replace(/\r\n?/g, "\n");
  }

  #resolved(node: Node): Node {
    if (!isAlias(node)) return node;
    return (
      node.resolve(this.#document) ??
      this.#refuse(node, `has *${node.source}, which YAML reads as an alias`, QUOTE)
    );
  }

  #lineOf(node: Node | null | undefined): number {
    return this.#lines.linePos(node?.range?.[0] ?? 0).line;
  }

  #refuse(node: Node | null | undefined, message: string, remedy: string): never {
    throw new MalformedFile({ line: this.#lineOf(node), message, remedy });
  }
}
