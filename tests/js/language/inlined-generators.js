// A generator behaves the same whether `next` is a call or its body is inlined, and at either effort.
function assertSameInEachTier(subject, expected, ...alsoOptimized) {
  for (const effort of [null, null, "quick", "thorough"]) {
    if (effort) for (const each of [...alsoOptimized, subject]) $hunch.optimize(each, effort);
    assertEqual(subject(), expected, `${subject.name}, ${effort}`);
  }
}

function* range(start, end) {
  for (let i = start; i < end; i++) yield i;
  return "end";
}
function step(result) { return [result.value, result.done]; }

function pastTheEnd() {
  const numbers = range(0, 1);
  return [step(numbers.next()), step(numbers.next()), step(numbers.next())];
}
assertSameInEachTier(pastTheEnd, [[0, false], ["end", true], [undefined, true]], range);

function* grid(size) {
  let visits = 0;
  for (let row = 0; row < size; row++) {
    if (row === 1) yield -1;
    for (let column = 0; column < size; column++) {
      visits += 0.5;
      if ((row + column) % 2 === 0) yield row * 10 + column;
    }
  }
  yield visits;
}
function resumedInNestedLoops() {
  const seen = [];
  for (const cell of grid(3)) seen.push(cell);
  return seen;
}
assertSameInEachTier(resumedInNestedLoops, [0, 2, -1, 11, 20, 22, 4.5], grid);

function* runningTotal() {
  for (let total = 0; ; ) total += (yield total) ?? 100;
}
function sending() {
  const totals = runningTotal();
  return [totals.next(7).value, totals.next(1).value, totals.next().value, totals.next(0.5, "unused").value];
}
assertSameInEachTier(sending, [0, 1, 101, 101.5], runningTotal);

function* failing() {
  yield 1;
  throw new RangeError();
}
function finishedByAThrow() {
  const generator = failing();
  generator.next();
  try {
    generator.next();
  } catch (error) {
    return [error.name, error.stack.includes("failing"), step(generator.next())];
  }
}
assertSameInEachTier(finishedByAThrow, ["RangeError", true, [undefined, true]], failing);

function* guarded(log) {
  try {
    yield 1;
    yield 2;
  } finally {
    log.push("closed");
  }
}
function leftEarly() {
  const log = [];
  const generator = guarded(log);
  for (const value of generator) {
    log.push(value);
    break;
  }
  return [log, step(generator.next())];
}
assertSameInEachTier(leftEarly, [[1, "closed"], [undefined, true]], guarded);

function* resumingItself(holder) {
  yield assertThrows(TypeError, () => holder.generator.next()).message;
}
function whileRunning() {
  const holder = {};
  holder.generator = resumingItself(holder);
  return holder.generator.next().value;
}
assertSameInEachTier(whileRunning, "Generator is already running", resumingItself);

// One site that meets every sort of iterator.
async function* eventually() { yield 1; }
function first(iterator, next) { return step(next.call(iterator)).concat(step(iterator.next())); }
function mixed() {
  const borrowed = eventually();
  borrowed.next = range(0, 0).next;
  assertThrows(TypeError, () => borrowed.next());
  return [range(3, 9), grid(1), [7].values(), range(0, 0)].flatMap((iterator) => first(iterator, iterator.next));
}
assertSameInEachTier(mixed, [3, false, 4, false, 0, false, 0.5, false, 7, false, undefined, true, "end", true, undefined, true],
    first);

// A guard fails in the inlined body, so the exit has to make the generator that was removed.
function* doubled(values) {
  for (let i = 0; i < values.length; i++) yield values[i] + values[i];
}
function sumOfDoubled(values) {
  let sum = 0;
  for (const value of doubled(values)) sum += value;
  return sum;
}
assertEqual(sumOfDoubled([1, 2, 3]), 12);
$hunch.optimize(sumOfDoubled);
assertEqual(sumOfDoubled([1, 2, 3]), 12);
assertEqual(sumOfDoubled([1, 2 ** 30, 3]), 2 ** 31 + 8);

function* replaceable() { yield 1; }
function prototypeOfNew() { return Object.getPrototypeOf(replaceable()); }
assertSameInEachTier(prototypeOfNew, replaceable.prototype, replaceable);
replaceable.prototype = {};
assertSameInEachTier(prototypeOfNew, replaceable.prototype, replaceable);
