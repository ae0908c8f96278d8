// The targets are native functions, which no sample catches.
const roundings = [Math.abs, Math.floor, Math.ceil, Math.sqrt, Math.round, Math.trunc];
function round(kind, x) {
  return roundings[kind](x); // site: megamorphic-call // fixed: switch (kind) { case 0: return Math.abs(x); case 1: return Math.floor(x); case 2: return Math.ceil(x); case 3: return Math.sqrt(x); case 4: return Math.round(x); default: return Math.trunc(x); }
}
for (let i = 0; i < 300000; i++) round(i % 6, i + 0.5);
