// The field starts as null, and then only ever holds fractions.
function makeProbe() {
  const probe = {};
  probe.level = null; // cause: field-type-changed // fixed:
  probe.level = 0.5;
  return probe;
}
const probes = Array.from({ length: 500 }, makeProbe);
function decay() {
  for (const probe of probes) probe.level = probe.level * 0.5 + 0.25; // site: field-type-changed
}
for (let round = 0; round < 20000; round++) decay();
