// What a program can no longer reach is collected, even while it keeps the thing that once held it.
const holders = {
  "a finished generator"(payload) {
    const generator = (function* (kept) { yield 1; yield kept; })(payload);
    for (const _ of generator);
    return generator;
  },
  "a generator that was ended early"(payload) {
    const generator = (function* (kept) { yield 1; yield kept; })(payload);
    generator.next();
    generator.return();
    return generator;
  },
  "a cleared timer"(payload) {
    const timer = setTimeout(() => payload, 60000, payload);
    clearTimeout(timer);
    return timer;
  },
};

// A stale pointer on the stack may keep the odd one alive.
for (const [name, hold] of Object.entries(holders)) {
  const kept = [];
  const references = Array.from({ length: 50 }, () => {
    const payload = {};
    kept.push(hold(payload));
    return new WeakRef(payload);
  });
  setTimeout(() => {
    $hunch.gc();
    assertTrue(references.filter((reference) => reference.deref()).length < kept.length / 10, name);
  });
}

// The memory of a dead large array is used again, and starts out empty.
for (let i = 0; i < 30; i++) {
  const large = new Array(200000 + i);
  assertEqual([0 in large, 100000 in large, large.length - 1 in large], [false, false, false]);
  large.fill(i);
}
