// The write is on a path that had never run, so optimized code has left just before it.
class Lamp { level = 1; watts() { return this.level; } }
const lamp = new Lamp();
let total = 0;
for (let i = 0; i < 400000; i++) {
  total += lamp.watts(); // site: prototype-changed
  if (i === 200000) Lamp.prototype.watts = () => 2; // cause: prototype-changed // fixed: if (i === 200000) lamp.level = 2;
}
