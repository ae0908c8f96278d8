// Sorts the whole list after each insertion.
const scores = [];
for (let i = 0; i < 2500; i++) { // cause: repeated-copy
  scores.push((i * 7919) % 10007);
  scores.sort((a, b) => a - b); // site: repeated-copy // cause: repeated-copy // fixed:
}
