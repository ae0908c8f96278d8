// Keeps the newest entry first.
const entries = [];
for (let i = 0; i < 30000; i++) { // cause: repeated-copy
  entries.unshift(i); // site: repeated-copy // cause: repeated-copy // fixed: entries.push(i);
}
