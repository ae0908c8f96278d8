// Three optional properties make eight shapes.
function person(id) {
  const result = { id };
  if (id & 1) result.email = "e"; // cause: megamorphic-property
  if (id & 2) result.phone = "p"; // cause: megamorphic-property
  if (id & 4) result.fax = "f"; // cause: megamorphic-property
  return result;
}
function sum(people) {
  let total = 0;
  for (const { id } of people) total += id; // site: megamorphic-property
  return total;
}
const people = Array.from({ length: 200 }, (_, i) => person(i));
for (let round = 0; round < 2000; round++) sum(people);
