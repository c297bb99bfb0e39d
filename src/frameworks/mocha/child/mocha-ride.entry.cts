// The preload of every Node process under a command that msdmd rides along in.
(require("./ride.js") as typeof import("./ride.js")).main(
  () => require("./attribution.js") as typeof import("./attribution.js"),
);
