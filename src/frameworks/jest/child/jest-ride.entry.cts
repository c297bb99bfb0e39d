// What jest's own command and its workers load where msdmd rides along.
module.exports = require("./ride.js");
