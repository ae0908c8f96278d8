// The functions of Math whose edge cases the C library does not settle.

assertEqual([0.49999999999999994, -0.5, 2.5, -2.5, 2 ** 52 + 1].map(Math.round), [0, -0, 3, -2, 2 ** 52 + 1]);
assertEqual([Math.max(-0, 0), Math.min(0, -0), Math.max(1, NaN, 2), Math.min()], [0, -0, NaN, Infinity]);
assertEqual([Math.pow(1, Infinity), 1 ** NaN, NaN ** 0, (-8) % 4], [NaN, NaN, 1, -0]);
assertEqual([Math.hypot(3, 4), Math.hypot(NaN, -Infinity), Math.hypot(3 * 2 ** 600, 4 * 2 ** 600)], [5, Infinity, 5 * 2 ** 600]);
for (let n = -300; n <= 300; n++) assertEqual(Math.cbrt(n * n * n), n);
assertEqual([[1e308, 1e308, 0.1, -1e308, -1e308], [], [5e-324, 5e-324], [2 ** 53, 1], [2 ** 53, 1, 5e-324]].map(Math.sumPrecise),
            [0.1, -0, 1e-323, 2 ** 53, 2 ** 53 + 2]);

assertEqual([-0, 0.1, 1e21, -Infinity, NaN].map(parseFloat), [0, 0.1, 1e21, -Infinity, NaN]);
