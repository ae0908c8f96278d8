// A generator cannot be inlined into the loop that starts it.
function* pair(value) { // cause: not-inlined // fixed: function pair(value) {
  yield value; // fixed: return [value];
}
function run() {
  let last;
  for (let i = 0; i < 300000; i++) last = pair(i); // site: not-inlined
  return last;
}
run();
