// Makes a new array for each item that is added.
let all = [];
for (let i = 0; i < 9000; i++) { // cause: repeated-copy
  all = all.concat([{ i }]); // site: repeated-copy // cause: repeated-copy // fixed: all.push({ i });
}
