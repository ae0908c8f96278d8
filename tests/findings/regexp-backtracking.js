// The pattern is far from its use, and two of its alternatives match the same digits.
const amount = /^(\d|\d\d)+;$/; // cause: regexp-backtracking // fixed: const amount = /^\d+;$/;

function isAmount(text) {
  return amount.test(text); // site: regexp-backtracking
}
for (let i = 0; i < 200; i++) isAmount(`${"1".repeat(21)}${i};.`);
