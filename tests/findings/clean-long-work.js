// Long loops, searches and copies, each of which does its work once: a product of matrices, and rows of all lengths.
const size = 220;
const matrix = Array.from({ length: size }, (_, row) => Array.from({ length: size }, (_, column) => row + column + 0.5));
function multiply(left, right) {
  return left.map((row) => {
    const result = new Float64Array(size);
    for (let column = 0; column < size; column++) {
      for (let k = 0; k < size; k++) result[column] += row[k] * right[k][column];
    }
    return result;
  });
}
multiply(matrix, matrix);

const text = Array.from({ length: 3000 }, (_, i) => "x".repeat(200 + ((i * 97) % 400))).join("\n");
let lines = 0;
for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) lines++;
