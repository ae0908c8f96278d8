// tests/feedback/cached_access_test.cpp: whatever happens to objects and prototypes, caches change no answer.
// RapidCheck makes lists of steps. Each is applied to two equal families of objects: one is read and written through
// cached sites, the other through Reflect. RC_PARAMS="seed=N max_success=N" tries other lists.
#include <fmt/format.h>
#include <rapidcheck.h>

#include "tests/feedback/interpreted_engine.h"

namespace hunch {
namespace {

constexpr const char* families = R"js(
const names = ["a", "b", "length", "0", "1"];
const values = [1, 2, 0.5, "text", undefined, Math];
const sites = names.map((name) => {
  const member = name < "a" ? `[${name}]` : `.${name}`;
  return { get: Function("o", `return o${member}`), has: Function("o", `return "${name}" in o`),
           set: Function("o", "v", `"use strict"; o${member} = v`) };
});
const keyed = { get: (o, name) => o[name], set(o, name, v) { "use strict"; o[name] = v; } };

function makeFamily() {
  const top = {}, middle = Object.create(top);
  return [top, middle, Object.create(middle), Object.create(middle), Object.create(top), Object.setPrototypeOf([1], middle)];
}
const cached = makeFamily(), plain = makeFamily();

const attempt = (action) => { try { return action(); } catch (error) { return error instanceof TypeError ? false : error.name; } };
const describe = (o) => JSON.stringify(Object.entries(Object.getOwnPropertyDescriptors(o)));
function same(left, right, what) { if (!Object.is(left, right)) throw Error(`${what}: ${left} when cached, else ${right}`); }

function compare() {
  cached.forEach((o, i) => {
    names.forEach((name, n) => {
      same(sites[n].get(o), Reflect.get(plain[i], name), `object ${i}, .${name}`);
      same(keyed.get(o, name), Reflect.get(plain[i], name), `object ${i}, [${name}]`);
      same(sites[n].has(o), Reflect.has(plain[i], name), `object ${i}, ${name} in`);
    });
    same(describe(o), describe(plain[i]), `object ${i}`);
  });
}

// A step is given three numbers, which pick an object, a name and a value or a second object.
const pick = (list, number) => list[number % list.length];
const edit = (action) => (i, n, v) => {
  for (const family of [cached, plain]) attempt(() => action(pick(family, i), pick(names, n), pick(values, v), pick(family, v)));
  compare();
};
const write = (site) => (i, n, v) => {
  same(attempt(() => (site(pick(cached, i), n, pick(values, v)), true)),
       attempt(() => Reflect.set(pick(plain, i), pick(names, n), pick(values, v))), "a store's success");
  compare();
};
const store = write((o, n, value) => pick(sites, n).set(o, value));
const storeKeyed = write((o, n, value) => keyed.set(o, pick(names, n), value));
const define = edit((o, name, value) => Reflect.defineProperty(o, name, { value, writable: true, enumerable: true, configurable: true }));
const makeReadOnly = edit((o, name) => Reflect.defineProperty(o, name, { writable: false }));
const makeGetter = edit((o, name, value) => Reflect.defineProperty(o, name, { get: () => value, configurable: true }));
const makeAccessor = edit((o, name) => Reflect.defineProperty(o, name, { get() { return this.kept; }, set(v) { this.kept = v; }, configurable: true }));
const remove = edit((o, name) => delete o[name]);
const inherit = edit((o, name, value, other) => Reflect.setPrototypeOf(o, other));
const inheritProxy = edit((o, name, value) => Reflect.setPrototypeOf(o, new Proxy({ [name]: value }, {})));
const restrict = edit((o, name) => Object[name === "a" ? "freeze" : name === "b" ? "seal" : "preventExtensions"](o));
const renew = (i) => { for (const family of [cached, plain]) family[i % family.length] = Object.create(Object.getPrototypeOf(pick(family, i))); };
const collect = () => $hunch.gc();
const optimize = (i, n) => Object.values(i % 4 ? pick(sites, n) : keyed).forEach($hunch.optimize);
)js";

rc::Gen<std::string> any_step() {
  auto number = rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 30));
  auto name = rc::gen::element<std::string>("store", "store", "store", "store", "storeKeyed", "storeKeyed", "define",
                                            "define", "makeReadOnly", "makeGetter", "makeAccessor", "remove", "inherit",
                                            "inheritProxy", "restrict", "renew", "renew", "collect", "optimize");
  auto write = [](const std::string& step, int i, int n, int v) {
    return fmt::format("{}({}, {}, {})", step, i, n, v);
  };
  return rc::gen::apply(write, name, number, number, number);
}

// What was thrown, if anything.
std::string failure_of(const EngineOptions& options, const std::vector<std::string>& steps) {
  Runtime runtime(options);
  std::string text = fmt::format("{}\n{}", families, fmt::join(steps, ";\n"));
  if (!run_script(runtime.realm(), std::make_shared<Source>("steps.js", to_utf16(text))).is_throw()) return "";
  return to_string(runtime.realm(), runtime.vm().take_exception()).value()->to_utf8();
}

TEST(CachedAccess, AgreesWithUncachedAccess) {
  setenv("RC_PARAMS", "seed=1 max_success=60", 0);
  for (bool has_jit : {false, true}) {
    EXPECT_TRUE(rc::check(has_jit ? "with optimized sites" : "in the interpreter", [&] {
      auto steps = *rc::gen::container<std::vector<std::string>>(any_step());
      if (!has_jit) std::erase_if(steps, [](const std::string& step) { return step.starts_with("optimize"); });
      RC_ASSERT(failure_of({.has_jit = has_jit, .is_deterministic = has_jit, .exposes_internals = true}, steps) == "");
    }));
  }
}

}  // namespace
}  // namespace hunch
