// Counts an object's keys to number the next.
const numbers = {};
for (let i = 0; i < 2500; i++) { // cause: repeated-scan
  numbers[`name${i}`] = Object.keys(numbers).length; // site: repeated-scan // cause: repeated-scan // fixed: numbers[`name${i}`] = i;
}
