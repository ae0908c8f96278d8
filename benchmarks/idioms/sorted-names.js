// Sorts names as people read them.
const names = Array.from({ length: 200000 }, (_, i) => ((i * 7919) % 1000003).toString(36) + (i % 2 ? " Street" : " lane"));
console.log(names.sort((a, b) => a.localeCompare(b))[1000]);
