// A grid as an array of rows, with a choice in the loop.
function smooth(grid, out) {
  for (let y = 1; y < grid.length - 1; y++) {
    for (let x = 1; x < grid[y].length - 1; x++) {
      const mean = (grid[y - 1][x] + grid[y + 1][x] + grid[y][x - 1] + grid[y][x + 1]) / 4;
      out[y][x] = mean > 40 ? 40 : Math.max(mean, 2.5);
    }
  }
}
const makeGrid = () => Array.from({ length: 100 }, (_, y) => Float64Array.from({ length: 128 }, (_, x) => (x * y) % 53));
const grid = makeGrid(), smoothed = makeGrid();
measure(() => {
  for (let step = 0; step < 200; step++) smooth(grid, smoothed);
  return smoothed[40][41];
});
