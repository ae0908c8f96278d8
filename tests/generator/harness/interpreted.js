// Copies a function, with so much dead code that it is too large to optimize. The harness then judges the compiler
// without relying on it, and costs it no time.
function interpreted(original) {
  const padding = `if (globalThis.never) { let a; ${"[a, a, a, a] = a;".repeat(500)} }`;
  return (0, eval)(`(${String(original).slice(0, -1)} ${padding} })`);
}
