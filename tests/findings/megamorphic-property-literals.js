// Six literals share only their first property.
const makers = [
  (size) => ({ size, a: 1 }), // cause: megamorphic-property
  (size) => ({ size, b: 1 }), // cause: megamorphic-property
  (size) => ({ size, c: 1 }), // cause: megamorphic-property
  (size) => ({ size, d: 1 }), // cause: megamorphic-property
  (size) => ({ size, e: 1 }), // cause: megamorphic-property
  (size) => ({ size, f: 1 }), // cause: megamorphic-property
];
const items = Array.from({ length: 200 }, (_, i) => makers[i % 6](i));
for (let round = 0; round < 2000; round++) items.reduce((sum, item) => sum + item.size, 0); // site: megamorphic-property
