// Optimized code allocates without the runtime, so the collector may meet a kind of cell that the runtime has never
// made. That needs an engine in which no generator has run yet, and so this test has a file to itself.
function* repeat(text) {
  yield text + text;
}
$hunch.optimize(repeat, "quick");

const generator = repeat("ab");
$hunch.gc();
assertEqual([...generator], ["abab"]);
