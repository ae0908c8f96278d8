// Ordinary arrays of doubles: one filled by push, and one made with a length.
function addScaled(into, from, factor) {
  for (let i = 0; i < into.length; i++) into[i] += from[i] * factor;
}
const forces = [], speeds = new Array(2000).fill(0.5);
for (let i = 0; i < speeds.length; i++) forces.push((i % 17) / 8 - 1.01);
measure(() => {
  speeds.fill(0.5);
  for (let step = 0; step < 3000; step++) addScaled(speeds, forces, 0.001);
  return speeds[123];
});
