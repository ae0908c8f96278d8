// runtime/builtins/promise.js: the combinators of promises, and catch and finally.

function promiseCatch(onRejected) {
  return this.then(undefined, onRejected);
}

// The handlers that scripts can see have to be anonymous, so no arrow function here is assigned to a name.
function promiseFinally(onFinally) {
  const species = %PromiseSpecies(this);
  if (!%IsCallable(onFinally)) return this.then(onFinally, onFinally);
  return this.then(
      (value) => %Call(%PromiseResolve, species, onFinally()).then(() => value),
      (reason) => %Call(%PromiseResolve, species, onFinally()).then(() => { throw reason; }));
}

// What the four combinators share. `subscribe(promise, record, resolve, reject)` watches one promise, and calls
// `record` at most once. When every promise has been recorded, `finish(results, resolve, reject, isAtOnce)` runs.
function combine(constructor, iterable, subscribe, finish) {
  const {promise, resolve, reject} = %Call(%WithResolvers, constructor);
  try {
    const toPromise = constructor.resolve;
    if (!%IsCallable(toPromise)) %ThrowTypeError("Promise resolve is not a function");
    const results = [];
    let remaining = 1;
    for (const item of iterable) {
      const index = results.length;
      let isRecorded = false;
      %DefineKeyed(results, index, undefined);
      const next = %Call(toPromise, constructor, item);
      remaining++;
      subscribe(next, (result) => {
        if (isRecorded) return;
        isRecorded = true;
        %DefineKeyed(results, index, result);
        if (--remaining === 0) return finish(results, resolve, reject, false);
      }, resolve, reject);
    }
    if (--remaining === 0) finish(results, resolve, reject, true);
  } catch (error) {
    reject(error);
  }
  return promise;
}

function all(iterable) {
  return %CombinePromises(this, iterable,
      (next, record, resolve, reject) => next.then(record, reject),
      (values, resolve) => resolve(values));
}

function allSettled(iterable) {
  return %CombinePromises(this, iterable,
      (next, record) => next.then(
          (value) => record({status: "fulfilled", value}),
          (reason) => record({status: "rejected", reason})),
      (values, resolve) => resolve(values));
}

function any(iterable) {
  return %CombinePromises(this, iterable,
      (next, record, resolve) => next.then(resolve, record),
      (errors, resolve, reject, isAtOnce) => {
        if (isAtOnce) throw %AllRejected(errors);
        return reject(%AllRejected(errors));
      });
}

function race(iterable) {
  return %CombinePromises(this, iterable, (next, record, resolve, reject) => next.then(resolve, reject), () => {});
}
