// Shapes on one line share a table of their fields. Each must see its own fields only, also where lines part.
function build(names) {
  const object = {};
  for (const name of names) Object.defineProperty(object, name, { value: name, configurable: true });
  return object;
}
const common = Array.from({ length: 12 }, (_, i) => "p" + i);
const lines = [[...common, "a", "b"], common, [...common, "b", "c"], [...common, "a"], common.slice(0, 9)];
for (let round = 0; round < 3; round++) {
  for (const names of lines) {
    const object = build(names);
    for (const name of [...common, "a", "b", "c"]) assertEqual(Reflect.get(object, name), names.includes(name) ? name : undefined);
  }
  $hunch.gc();
}

const Wide = new Function(Array.from({ length: 600 }, (_, i) => `this.p${i} = ${i};`).join(""));
assertTrue($hunch.sameShape(new Wide(), new Wide()));
assertEqual(new Wide().p599, 599);
