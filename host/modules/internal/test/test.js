// host/modules/internal/test/test.js: a test or a suite, from when it is declared to its result. They form a tree.

const { AsyncLocalStorage, AsyncResource } = require("async_hooks");
const { requireSignal, requireType, whenAborted } = require("internal/checks");
const { codedError } = require("internal/errors");
const { inspect } = require("internal/inspect");
const { Queue } = require("internal/queue");
const { SuiteContext, TestContext } = require("internal/test/context");
const settings = require("internal/test/options");
const { AbortController } = require("internal/web/abort");
// Taken now, as a test may mock them.
const { setTimeout } = require("timers");

const runningTest = new AsyncLocalStorage();

function failure(failureType, cause) {
  const message = typeof (cause?.message ?? cause) === "string" ? cause?.message ?? cause : inspect(cause);
  return Object.assign(codedError(Error, "ERR_TEST_FAILURE", message), { failureType, cause });
}

// A function with a second parameter says through that when it is done.
function callBody(body, context) {
  if (body.length < 2) return Promise.try(() => body.call(context, context));
  return new Promise((resolve, reject) => {
    const result = body.call(context, context, (error) => (error ? reject(error) : resolve()));
    if (typeof result?.then === "function") reject(new Error("passed a callback but also returned a Promise"));
  });
}

// Rejects when the time is up, unless `work` has settled.
function within(milliseconds, work) {
  if (milliseconds === Infinity) return work;
  const { promise, reject } = Promise.withResolvers();
  const timer = setTimeout(() => reject(failure("testTimeoutFailure", `test timed out after ${milliseconds}ms`)), milliseconds);
  return Promise.race([work, promise]).finally(() => timer.close());
}

class Test {
  children = [];
  diagnostics = [];
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  error = null;
  duration = 0;
  isFinished = false;
  isLeftOut = false;
  assertionCount = 0;
  plannedCount = null;
  aborter = new AbortController();
  finished = Promise.withResolvers();
  changed = Promise.withResolvers(); // When a child is added, and when this finishes.
  #body;
  #built = null; // Of a suite, whose function declares its tests.
  #interruption = Promise.withResolvers();
  #waiting = new Queue();
  #runningCount = 0;
  #acceptsChildren = false;
  #hasMarkedChild = false;
  #beforeHooks = Promise.resolve();
  #scope = new AsyncResource("Test");

  constructor({ parent = null, name, options = {}, body, isSuite = false, place }) {
    const { concurrency = parent?.concurrency ?? 1, timeout = parent?.timeout ?? Infinity } = options;
    Object.assign(this, { parent, name, isSuite, place, options, skip: options.skip, todo: options.todo ?? parent?.todo, runsOnlyMarked: false });
    this.timeout = requireType("options.timeout", "number", timeout);
    this.concurrency = concurrency === true ? Infinity : requireType("options.concurrency", "number", concurrency || 1);
    this.nesting = parent === null ? -1 : parent.nesting + 1;
    this.plannedCount = options.plan ?? null;
    this.context = new (isSuite ? SuiteContext : TestContext)(this);
    this.#body = body;
    this.#acceptsChildren = parent === null;
    requireSignal(options.signal);
    if (isSuite && !this.skip) this.#built = Promise.try(() => runningTest.run(this, () => body?.call(this.context, this.context)));
    this.#built?.catch((error) => this.#fail(failure("testCodeFailure", error)));
    for (let outer = parent; options.only && outer !== null; outer = outer.parent) outer.#hasMarkedChild = true;
  }

  get ancestry() { return this.parent === null ? [] : [...this.parent.ancestry, this]; }
  get countsAsFailure() { return this.error !== null && !this.todo; }
  get isIdle() { return this.#runningCount === 0 && this.#waiting.length === 0; }

  #matches(patterns) {
    const names = this.ancestry.map(({ name }) => name);
    return patterns.some((pattern) => [...names, names.join(" ")].some((name) => name.search(pattern) >= 0));
  }

  get #isWanted() {
    const { parent } = this;
    const needsMark = parent.runsOnlyMarked || ((parent.isSuite || parent.parent === null) && parent.#hasMarkedChild);
    if (needsMark && !this.options.only && !this.#hasMarkedChild) return false;
    if (this.#matches(settings.skipPatterns)) return false;
    if (settings.namePatterns.length === 0 || this.#matches(settings.namePatterns)) return true;
    return this.children.some((child) => child.#isWanted);
  }

  #announceChange() {
    this.changed.resolve();
    this.changed = Promise.withResolvers();
  }

  // Gives a promise of the child's end.
  declare(details) {
    if (this.isFinished) throw failure("parentAlreadyFinished", "test could not be started because its parent finished");
    const child = new Test({ ...details, parent: this });
    this.assertionCount++;
    this.children.push(child);
    this.#waiting.push(child);
    this.#announceChange();
    // At the top, all that a file declares in one go is known before any of it runs.
    if (this.parent === null) queueMicrotask(() => this.#startWaiting());
    else this.#startWaiting();
    return this.isSuite ? Promise.resolve() : child.finished.promise;
  }

  addHook(kind, body, options) {
    const hook = { body: requireType("fn", "function", body), timeout: options?.timeout ?? this.timeout };
    if (kind === "before" && this.#acceptsChildren) this.#runBeforeHook(hook);
    else this.hooks[kind].push(hook);
  }

  #runBeforeHook(hook) {
    const run = () => this.error ?? this.#runHooks([hook]);
    this.#beforeHooks = this.#beforeHooks.then(run).catch((error) => this.#fail(error));
  }

  async #runHooks(hooks) {
    for (const { body, timeout } of hooks) {
      await within(timeout, runningTest.run(this, callBody, body, this.context)).catch((error) => { throw failure("hookFailed", error); });
    }
  }

  #inheritedHooks(kind) {
    if (this.isSuite || this.parent === null) return [];
    const lists = [this.ancestry[0].parent, ...this.parent.ancestry].map((outer) => outer.hooks[kind]);
    return (kind === "afterEach" ? lists.reverse() : lists).flat();
  }

  #startWaiting() {
    while (this.#acceptsChildren && this.#runningCount < this.concurrency && this.#waiting.length > 0) {
      const child = this.#waiting.shift();
      this.#runningCount++;
      child.#scope.runInAsyncScope(child.#run, child).then(() => {
        this.#runningCount--;
        this.#startWaiting();
        if (this.isIdle) this.onIdle?.();
      });
    }
  }

  #fail(error) { this.error ??= error; }

  // Ends the test's own work now, whatever that is waiting for.
  interrupt(failureType, cause) {
    this.#fail(failure(failureType, cause));
    this.#interruption.resolve();
    this.aborter.abort(this.error);
  }

  async #work() {
    await this.#runHooks(this.#inheritedHooks("beforeEach"));
    for (const hook of this.hooks.before) this.#runBeforeHook(hook);
    this.#acceptsChildren = true;
    this.#startWaiting();
    if (!this.isSuite && this.#body) await runningTest.run(this, callBody, this.#body, this.context);
    for (const child of this.children) await child.finished.promise;
    await this.#beforeHooks;
    if (this.plannedCount !== null && this.plannedCount !== this.assertionCount) {
      throw new Error(`plan expected ${this.plannedCount} assertions but received ${this.assertionCount}`);
    }
  }

  #cancelChildren() {
    for (const child of this.children) {
      if (!child.isFinished) child.interrupt("cancelledByParent", "test did not finish before its parent and was cancelled");
    }
    this.#acceptsChildren = true;
    this.#startWaiting();
    return Promise.all(this.children.map((child) => child.finished.promise));
  }

  async #runWithHooks() {
    const { signal } = this.options;
    const stopWaiting = whenAborted(signal, (error) => this.interrupt("testAborted", error));
    if (signal?.aborted) this.interrupt("testAborted", signal.reason);
    const note = (error) => this.#fail(error?.code === "ERR_TEST_FAILURE" ? error : failure("testCodeFailure", error));
    if (this.error === null) await within(this.timeout, Promise.race([this.#work(), this.#interruption.promise])).catch(note);
    stopWaiting();
    await this.#cancelChildren();
    await this.#runHooks(this.#inheritedHooks("afterEach")).catch(note);
    await this.runAfterHooks();
    const failedCount = this.children.filter((child) => child.countsAsFailure).length;
    if (failedCount > 0) this.#fail(failure("subtestsFailed", `${failedCount} subtest${failedCount > 1 ? "s" : ""} failed`));
    if (this.options.expectFailure) this.error = this.error === null ? failure("expectedFailure", "test was expected to fail but passed") : null;
  }

  async #run() {
    await Promise.race([Promise.allSettled([this.#built, this.parent.#beforeHooks]), this.#interruption.promise]);
    if (this.parent.error?.failureType === "hookFailed") this.interrupt("cancelledByParent", "test did not finish before its parent and was cancelled");
    const start = native.now();
    this.isLeftOut = !this.#isWanted;
    if (this.isLeftOut || this.skip) this.children = [];
    else if (this.error === null) await this.#runWithHooks();
    else await this.#cancelChildren();
    this.duration = native.now() - start;
    this.finish();
  }

  runAfterHooks() { return this.#runHooks(this.hooks.after.splice(0)).catch((error) => this.#fail(error)); }

  finish() {
    this.isFinished = true;
    this.mocks?.reset();
    this.aborter.abort();
    this.finished.resolve();
    this.#announceChange();
  }

  // The innermost test that is running, or this one.
  get innermostRunning() {
    const child = this.children.find((each) => !each.isFinished);
    return child?.innermostRunning ?? this;
  }
}

module.exports = { Test, failure, runningTest };
