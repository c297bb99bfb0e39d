// Runs the built command line with this script's arguments, and keeps the bytecode that V8 made on the way.
import { loadBundle, saveBytecode } from "../../src/cli/code-cache.js";

process.on("exit", saveBytecode);
loadBundle(new URL("../../dist/main.cjs", import.meta.url));
