// What is seldom needed makes a function too large to inline.
function checked(value, name) { // cause: not-inlined
  if (value < 0) {
    if (value === -1) throw new RangeError(`${name} is -1, which is ${-value} too few: ${[value, name]}`); // fixed:
    if (value === -2) throw new RangeError(`${name} is -2, which is ${-value} too few: ${[value, name]}`); // fixed:
    if (value === -3) throw new RangeError(`${name} is -3, which is ${-value} too few: ${[value, name]}`); // fixed:
    if (value === -4) throw new RangeError(`${name} is -4, which is ${-value} too few: ${[value, name]}`); // fixed:
    if (value === -5) throw new RangeError(`${name} is -5, which is ${-value} too few: ${[value, name]}`); // fixed:
    if (value === -6) throw new RangeError(`${name} is -6, which is ${-value} too few: ${[value, name]}`); // fixed:
    if (value === -7) throw new RangeError(`${name} is -7, which is ${-value} too few: ${[value, name]}`); // fixed:
    if (value === -8) throw new RangeError(`${name} is -8, which is ${-value} too few: ${[value, name]}`); // fixed:
    if (value === -9) throw new RangeError(`${name} is -9, which is ${-value} too few: ${[value, name]}`); // fixed:
    if (value === -10) throw new RangeError(`${name} is -10, which is ${-value} too few: ${[value, name]}`); // fixed:
    if (value === -11) throw new RangeError(`${name} is -11, which is ${-value} too few: ${[value, name]}`); // fixed:
    if (value === -12) throw new RangeError(`${name} is -12, which is ${-value} too few: ${[value, name]}`); // fixed:
  }
  return value & 255;
}
function run() {
  let sum = 0;
  for (let i = 0; i < 3000000; i++) sum += checked(i, "i"); // site: not-inlined
  return sum;
}
run();
