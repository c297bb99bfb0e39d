// What runs in deno's place under a command that msdmd rides along in. Its first argument is the real program.
void (require("./stand-in.js") as typeof import("./stand-in.js")).main();
