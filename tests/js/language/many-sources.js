// Small sources share a table of names, and each function is parsed again from its own part of the text.
const functions = [];
for (let i = 0; i < 300; i++) {
  assertThrows(SyntaxError, () => eval("let shared; { let inner; function f(shared) { let inner, inner; } }"));
  const padding = Array.from({ length: 40 }, (_, k) => `name_${i}_${k}`).join();
  functions.push(eval(`let shared = ${i}, ${padding}; (inner) => (() => shared + inner + "${i % 2 ? "é" : "Δ"}")()`));
}
functions.forEach((each, i) => assertEqual(each(1), i + 1 + (i % 2 ? "é" : "Δ")));

const arrow = eval("(a => a)\n/1/2, b => b\n++functions.length; (b => b /2)");
assertEqual(arrow(8), 4);
assertEqual(String(arrow), "b => b /2");
