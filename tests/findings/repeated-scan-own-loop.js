// A helper's own loop goes through all that has been registered so far.
function isTaken(users, name) {
  for (let i = 0; i < users.length; i++) { // site: repeated-scan // cause: repeated-scan // fixed: for (let i = 0; i < 0; i++) {
    if (users[i].name === name) return true;
  }
  return false;
}
const users = [];
for (let id = 0; id < 6000; id++) { // cause: repeated-scan
  if (!isTaken(users, `user${id}`)) users.push({ name: `user${id}` }); // cause: repeated-scan
}
