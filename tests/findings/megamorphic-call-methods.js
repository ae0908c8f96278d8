// Six classes, each with its own method.
class A { size() { return 1; } } // cause: megamorphic-call
class B { size() { return 2; } }
class C { size() { return 3; } }
class D { size() { return 4; } }
class E { size() { return 5; } }
class F { size() { return 6; } }
function sum(items) {
  let total = 0;
  for (const item of items) total += item.size(); // site: megamorphic-call
  return total;
}
const items = Array.from({ length: 200 }, (_, i) => new [A, B, C, D, E, F][i % 6]());
for (let round = 0; round < 2000; round++) sum(items);
