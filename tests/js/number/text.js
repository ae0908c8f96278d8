// Numbers to text and back.
assertEqual([1e21, 1e-7, -0, 0.1 + 0.2, 2 ** 53].map(String), ["1e+21", "1e-7", "0", "0.30000000000000004", "9007199254740992"]);
assertEqual([(255.5).toString(16), (-5).toString(2), (2 ** 70).toString(32), (1 / 3).toString(3)], ["ff.8", "-101", "100000000000000", "0.1"]);
assertEqual([(1.005).toFixed(2), (2.5).toFixed(0), (-1e-9).toFixed(1), (123.456).toExponential(), (0.00001).toPrecision(1)],
            ["1.00", "3", "-0.0", "1.23456e+2", "0.00001"]);
assertEqual((1234567.8915).toLocaleString("en-US"), "1,234,567.892");
assertEqual([" 12\n", "", "0x1F", "-0x1", "1e3", ".5", "5.", "1_0", "-Infinity", "infinity", "1 2", "-0"].map(Number),
            [12, 0, 31, NaN, 1000, 0.5, 5, NaN, -Infinity, NaN, NaN, -0]);
assertEqual([parseInt("  -0x1fz"), parseInt("12", 37), parseInt(1e21), parseInt("-0"), parseFloat("1.5e+x"), parseFloat("")],
            [-31, NaN, 1, -0, 1.5, NaN]);
assertEqual(parseInt("9007199254740993000000001"), 9007199254740993000000001);

assertEqual(["1e999", "-1e999", "1e-999", "-0.0", "4.9e-324", "1.e2", "1e", "0x1p3", "1_0", "-", "-.5"].map(Number),
            [Infinity, -Infinity, 0, -0, 5e-324, 100, NaN, NaN, NaN, NaN, -0.5]);
assertEqual([0, -0, 0.5, -0.5, 1e-6, 5e-7, -5e-7].map((number) => parseInt(number)), [0, 0, 0, -0, 0, 5, -5]);
assertEqual(parseInt("zzzzzzzzzz", 36), 36 ** 10 - 1);
