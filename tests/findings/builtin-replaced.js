// A tracing shim wraps the step of every array iterator.
const steps = Object.getPrototypeOf([].values());
const step = steps.next;
steps.next = function next() { return step.call(this); }; // cause: builtin-replaced // fixed:
const row = [1, 2, 3, 4, 5, 6, 7, 8];
function largest() {
  return Math.max(...row); // site: builtin-replaced
}
for (let i = 0; i < 200000; i++) largest();
