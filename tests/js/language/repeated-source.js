// Source text that has been compiled before is not compiled again, and no program can tell.
const first = new Function("a", "return a + 1");
const second = new Function("a", "return a + 1");
assertTrue(first !== second && first.prototype !== second.prototype);
assertEqual([first(1), second("x")], [2, "x1"]);

// The same text in all, divided differently between parameters and body.
assertEqual(new Function("a", "/*\n) {\n*/ return 1")(), 1);
assertThrows(SyntaxError, () => new Function("a\n) {\n/*", "*/ return 1"));

const sloppy = (x) => eval("x + (function () { return typeof this; })()");
const strict = (x) => {
  "use strict";
  return eval("x + (function () { return typeof this; })()");
};
for (let i = 0; i < 3; i++) assertEqual([sloppy(i), strict(i)], [i + "object", i + "undefined"]);

const counters = [0, 10].map((start) => eval("let count = start; () => ++count"));
assertEqual([counters[0](), counters[1](), counters[0]()], [1, 11, 2]);

const template = () => (0, eval)("((strings) => strings)`text`");
assertTrue(template() !== template());

for (let i = 0; i < 2; i++) {
  (0, eval)("var declaredAgain = 1");
  assertTrue(delete globalThis.declaredAgain);
}
