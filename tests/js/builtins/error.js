// Stacks, and the wording of common errors.

const frameNames = (error) => error.stack.split("\n").slice(1).map((line) => /at (\S+)/.exec(line)[1]);
function inner() { return new RangeError("too far"); }
function outer() { return inner(); }

const error = outer();
error.name = "Renamed";
assertEqual(error.stack.split("\n")[0], "Renamed: too far");
assertTrue(/^    at inner \(.*error\.js:4:\d+\)$/.test(error.stack.split("\n")[1]));
assertEqual(frameNames(error).slice(0, 2), ["inner", "outer"]);
assertEqual(Object.keys(error), ["name"]);
error.stack = "replaced";
assertEqual(error.stack, "replaced");

// The frames of a subclass's constructor, and those above captureStackTrace's second argument, are left out.
class Failure extends Error {}
function fail() { return new Failure(); }
assertEqual(frameNames(fail())[0], "fail");
function Legacy() { Error.captureStackTrace(this, Legacy); }
function makeLegacy() { return new Legacy(); }
assertEqual(frameNames(makeLegacy())[0], "makeLegacy");

Error.stackTraceLimit = 1;
assertEqual(frameNames(outer()), ["inner"]);
Error.prepareStackTrace = (_, sites) => sites.map((site) => [site.getFunctionName(), site.getLineNumber()]);
assertEqual(outer().stack, [["inner", 4]]);
delete Error.prepareStackTrace;

const messageOf = (action) => assertThrows(TypeError, action).message;
assertEqual(messageOf(() => null.x), "Cannot read properties of null (reading 'x')");
assertEqual(messageOf(() => { "use strict"; Object.freeze({x: 1}).x = 2; }),
            "Cannot assign to read only property 'x' of object '#<Object>'");
assertEqual(messageOf(() => Map.prototype.get.call(1)), "Method Map.prototype.get called on incompatible receiver 1");
assertEqual(messageOf(() => [1].map(3)), "3 is not a function");

Error.stackTraceLimit = 10;
class Shelf {
  take() { return new Error().stack; }
  static open() { return new Shelf().take(); }
}
assertEqual(Shelf.open().match(/at [\w.]+/g).slice(0, 2), ["at Shelf.take", "at Shelf.open"]);

// A call site gives the same answers in both tiers.
{
  const questions = ["getThis", "getFunction", "getTypeName", "getMethodName", "isToplevel", "isConstructor"];
  const Maker = Function("this.answers = new Error().stack;");
  const holder = { run: Function("return new Error().stack;") };
  const ask = () => [new Maker().answers, holder.run()];
  Error.prepareStackTrace = (_, [site]) => questions.map((name) => site[name]());
  const interpreted = ask();
  [Maker, holder.run, ask].forEach($hunch.optimize);
  const optimized = ask();
  delete Error.prepareStackTrace;
  assertEqual(optimized, interpreted);
}
