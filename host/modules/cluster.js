// host/modules/cluster.js: it loads, for the packages that import it, but cannot be used.

module.exports = require("internal/unsupported").standIns("cluster", "clusters of servers", ["fork", "setupPrimary", "disconnect", "Worker"]);
Object.assign(module.exports, { isPrimary: true, isMaster: true, isWorker: false, workers: {} });
