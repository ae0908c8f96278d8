// Keeps generators that were left early, each of which once held a large table.
function* rows() {
  yield* new Array(100000).fill(0.5);
}
const readers = Array.from({ length: 1000 }, () => {
  const reader = rows();
  const [first] = reader;
  return { reader, first };
});
console.log(readers.length);
