// Each object gets a prototype of its own.
const shared = { kind: 1 };
function make(value) {
  const made = Object.create({ kind: 1 }); // cause: megamorphic-property // fixed: const made = Object.create(shared);
  made.value = value;
  return made;
}
const list = Array.from({ length: 30 }, (_, i) => make(i));
const valueOf = (each) => each.value; // site: megamorphic-property
for (let round = 0; round < 10000; round++) list.forEach(valueOf);
