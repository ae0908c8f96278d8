// Three root causes in one loop.
function user(id) {
  const made = { draft: true, id };
  delete made.draft; // cause: dictionary-object // fixed: made.draft = undefined;
  return made;
}
const across = (x, y) => ({ x, y }); // cause: shape-order
const down = (x, y) => ({ y, x }); // cause: shape-order // fixed: const down = (x, y) => ({ x, y });
const users = Array.from({ length: 500 }, (_, i) => user(i));
const points = Array.from({ length: 500 }, (_, i) => (i & 1 ? across(i, 1) : down(i, 1)));
const rows = Array.from({ length: 500 }, (_, i) => ({ ["cell" + (i % 9)]: i, width: 1 })); // cause: megamorphic-property // fixed: const rows = Array.from({ length: 500 }, (_, i) => ({ cell: i, width: 1 }));
function work() {
  let total = 0;
  for (let i = 0; i < 500; i++) {
    total += users[i].id; // site: dictionary-object
    total += points[i].x; // site: shape-order
    total += rows[i].width; // site: megamorphic-property
  }
  return total;
}
for (let round = 0; round < 1000; round++) work();
