// Comparisons of `x >>> 0`, which optimized code makes on the bits, agree with those of the numbers.
const numbers = [0, 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1];
const constants = ["0", "-0", "-1", "0.5", "2147483648", "4294967295", "4294967296", "NaN"];

for (const right of ["(b >>> 0)", ...constants]) {
  const body = (one, other) => `return [${["<", "<=", ">", ">=", "===", "!="].map((sign) => one + sign + other)}];`;
  const onBits = new Function("a", "b", body("(a >>> 0)", right));
  const onNumbers = new Function("a", "b", body("a", right.replace(" >>> 0", "")));
  for (const phase of ["interpreted", "optimized"]) {
    for (const a of numbers) {
      for (const b of numbers) assertEqual(onBits(a | 0, b | 0), onNumbers(a, b), `${phase}: ${a}, ${right}, ${b}`);
    }
    $hunch.optimize(onBits);
  }
}
