// JSON.parse and JSON.stringify, for small and large containers.
const wide = Object.fromEntries(Array.from({ length: 700 }, (_, index) => [`key${index}`, [index, index / 4, { a: null }]]));
const text = JSON.stringify({ wide, list: Object.values(wide), string: 'Ā"\n\ud800😀' });
assertEqual(JSON.stringify(JSON.parse(text)), text);
assertTrue(text.endsWith('"Ā\\"\\n\\ud800😀"}'));

assertEqual(JSON.stringify({ b: [], 1: {}, f() {}, u: [undefined, NaN] }, null, 1), '{\n "1": {},\n "b": [],\n "u": [\n  null,\n  null\n ]\n}');
assertEqual(JSON.stringify({ a: 1, b: 2 }, ["b", "b"]), '{"b":2}');
assertEqual(JSON.stringify({ big: JSON.rawJSON("1e1000") }), '{"big":1e1000}');
assertEqual(JSON.parse("[1.0, 12345678901234567890]", (key, value, { source }) => source ?? value), ["1.0", "12345678901234567890"]);
assertEqual(Object.keys(JSON.parse('{"__proto__": 1, "a": 1, "a": 2}')), ["__proto__", "a"]);
assertEqual(JSON.parse("-0"), -0);

const changing = { a: { toJSON: () => delete changing.b }, b: 1, c: 2 };
assertEqual(JSON.stringify(changing), '{"a":true,"c":2}');

const cycle = [];
cycle.push(cycle);
assertThrows(TypeError, () => JSON.stringify(cycle));
assertThrows(RangeError, () => JSON.parse("[".repeat(1e6)));
assertTrue(assertThrows(SyntaxError, () => JSON.parse('{\n "a": 1,\n}')).message.endsWith("(line 3 column 1)"));

// A long text is made in parts, each of its own width, and commas and indentation do not notice where they meet.
const rows = Array.from({ length: 9000 }, (_, index) => ({ index, name: index % 700 ? "a" : "\u20ac", none: [] }));
const rowTexts = rows.map(({ index, name }) => `{"index":${index},"name":"${name}","none":[]}`);
assertTrue(JSON.stringify(rows) === `[${rowTexts}]`);
const indentedRows = rows.map(({ index, name }) => ` {\n  "index": ${index},\n  "name": "${name}",\n  "none": []\n }`);
assertTrue(JSON.stringify(rows, null, 1) === `[\n${indentedRows.join(",\n")}\n]`);
