// host/modules/stream/web.js: the web's streams. Their code is in internal/web/streams/.

const { ByteLengthQueuingStrategy, CountQueuingStrategy } = require("internal/web/streams/shared");

module.exports = {
  ByteLengthQueuingStrategy,
  CountQueuingStrategy,
  ...require("internal/web/streams/readable"),
  ...require("internal/web/streams/writable"),
  ...require("internal/web/streams/transform"),
};
