// Writes to the rows of a grid that were sealed to catch mistakes.
const grid = Array.from({ length: 200 }, () => Object.seal(new Array(200).fill(1)));
for (let round = 0; round < 500; round++) {
  for (const row of grid) for (let x = 1; x < row.length; x++) row[x] = (row[x - 1] + row[x]) & 255;
}
console.log(grid[7][77]);
