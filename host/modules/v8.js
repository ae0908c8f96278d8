// host/modules/v8.js: the size of the heap, and values as bytes. The rest is about V8 itself, and cannot be used.

const { standIns } = require("internal/unsupported");

function getHeapStatistics() {
  const { heapUsed, heapLimit } = native.usage();
  return { total_heap_size: heapUsed, used_heap_size: heapUsed, heap_size_limit: heapLimit, total_available_size: heapLimit - heapUsed };
}

module.exports = {
  getHeapStatistics,
  serialize: (value) => require("internal/serialization/write").serialize(value),
  deserialize: (bytes) => require("internal/serialization/read").deserialize(bytes),
  startupSnapshot: { isBuildingSnapshot: () => false },
  ...standIns("v8", "V8 inside it", [
    "cachedDataVersionTag", "getHeapSnapshot", "getHeapSpaceStatistics", "setFlagsFromString",
    "stopCoverage", "takeCoverage", "writeHeapSnapshot", "DefaultDeserializer", "DefaultSerializer", "Deserializer", "Serializer",
  ]),
};
