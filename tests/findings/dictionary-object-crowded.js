// A table with many computed keys also holds a field that hot code reads.
const registry = { limit: 7 };
for (let i = 0; i < 2000; i++) registry["entry" + i] = i; // cause: dictionary-object
const isAllowed = (table, count) => count < table.limit; // site: dictionary-object
let allowed = 0;
for (let i = 0; i < 400000; i++) if (isAllowed(registry, i & 15)) allowed++;
