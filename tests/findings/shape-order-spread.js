// Defaults that come first in one place, and last in another.
const defaults = { retries: 3 };
const early = (port) => ({ ...defaults, port }); // cause: shape-order
const late = (port) => ({ port, ...defaults }); // cause: shape-order
const unrelated = { port: 1, host: "", user: "" };
function sum(list) {
  let total = 0;
  for (let i = 0; i < list.length; i++) total += list[i].port; // site: shape-order
  return total;
}
const list = Array.from({ length: 200 }, (_, i) => (i & 1 ? early(i) : late(i)));
for (let round = 0; round < 2000; round++) sum(list);
