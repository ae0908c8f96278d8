#include "frontend/compiler.h"
#include "frontend/support/text.h"
#include "runtime/activity.h"
#include "runtime/evaluate.h"
#include "runtime/limits.h"
#include "runtime/objects/bigint.h"
#include "runtime/objects/function_info.h"
#include "runtime/objects/lazy_namespace.h"
#include "runtime/operations/errors.h"

namespace hunch {

static Object* prototype_for_closures(Realm& realm, const FunctionOutline& outline) {
  Builtin sync = outline.is_generator ? Builtin::GeneratorFunctionPrototype : Builtin::FunctionPrototype;
  Builtin async = outline.is_generator ? Builtin::AsyncGeneratorFunctionPrototype : Builtin::AsyncFunctionPrototype;
  // A builtin looks like a native function, however it is written.
  return realm.builtin(outline.source->is_builtin() ? Builtin::FunctionPrototype : outline.is_async ? async : sync);
}

FunctionInfo* create_function_info(Realm& realm, std::shared_ptr<const FunctionOutline> outline,
                                   std::shared_ptr<const FunctionCode> code, Cell* referrer) {
  Shape* shape = Shape::root(realm.vm, prototype_for_closures(realm, *outline),
                             {.kind = CellKind::Closure, .has_lazy_properties = true});
  // For the text and the bytecode.
  constexpr size_t bytes_per_character = 4;
  constexpr size_t bytes_per_source = 4096;
  std::shared_ptr<MemoryCharge> charge;
  if (code)
    charge =
        std::make_shared<MemoryCharge>(realm.heap, bytes_per_source + outline->source->length() * bytes_per_character);
  auto* info = realm.heap.make<FunctionInfo>(
      realm, new FunctionInfo::Owned{std::move(outline), std::move(code), std::move(charge)}, referrer);
  info->closure_shape.set(info, shape);
  return info;
}

FunctionInfo::FunctionInfo(Realm& realm, Owned* owned, Cell* referrer)
    : Cell(cell_kind),
      entry(realm.vm.interpreter_entry),
      realm(realm),
      referrer(referrer),
      is_constructor(owned->outline->is_constructor()),
      is_derived_constructor(owned->outline->kind == FunctionKind::DerivedConstructor),
      owned_(owned) {}

FunctionInfo::~FunctionInfo() { delete owned_; }

const FunctionOutline& FunctionInfo::outline() const { return *owned_->outline; }

std::string FunctionInfo::display_name() const {
  const std::u16string& name = outline().display_name.empty() ? outline().name : outline().display_name;
  return name.empty() ? "<anonymous>" : to_utf8(name);
}

Completion<> FunctionInfo::ensure_compiled() {
  if (code_) return {};
  ActivityScope activity(realm.vm, Activity::Parsing);
  if (!owned_->code) {
    Compilation compilation = compile_function(outline(), stack_limit_of(realm.vm));
    if (compilation.error && compilation.error->is_stack_overflow) return throw_stack_overflow(realm);
    if (compilation.error) return throw_syntax_error(realm, compilation.error->message);
    owned_->code = std::move(compilation.code);
  }
  return link();
}

static Completion<Value> materialize(Realm& realm, const Constant& constant) {
  switch (constant.kind) {
    case Constant::Kind::Number: return Value::purified(constant.number);
    case Constant::Kind::String: return realm.vm.interned.intern(realm.vm, std::span(constant.text));
    case Constant::Kind::BigInt: return BigInt::from_literal(realm.vm, constant.text);
  }
  unreachable();
}

Completion<> FunctionInfo::link() {
  const FunctionCode& code = *owned_->code;
  constants_.set(this, ValueArray::create(heap(), static_cast<uint32_t>(code.constants.size())));
  for (uint32_t i = 0; i < code.constants.size(); i++) {
    Value value = TRY(materialize(realm, code.constants[i]));
    TRY(realm.vm.poll_interrupts());
    constants_->set(i, value);
  }
  inner_functions_.set(this, ValueArray::create(heap(), static_cast<uint32_t>(code.functions.size())));
  code_ = &code;
  return {};
}

FunctionInfo* FunctionInfo::create_inner_function(uint32_t index) {
  FunctionInfo* inner = create_function_info(realm, code_->functions[index], nullptr, referrer);
  inner->owned_->source_charge = owned_->source_charge;
  inner_functions_->set(index, inner);
  return inner;
}

void FunctionInfo::note_closure(Closure* closure) {
  if (only_closure_) return expect_several_closures();
  only_closure_.set(this, closure);
}

void FunctionInfo::expect_several_closures() {
  has_several_closures_ = true;
  only_closure_.set(this, nullptr);
  only_closure_assumption_.invalidate(this, BreakReason::SecondClosure);
}

void FunctionInfo::trace(Tracer& tracer) {
  tracer.visit_all(feedback, &realm, closure_shape, referrer, constants_, inner_functions_);
  tracer.visit_weak(only_closure_);
  only_closure_assumption_.trace(tracer);
}

// Code that relies on the only closure keeps it alive, so no code has to be told.
void FunctionInfo::prune() {
  if (!only_closure_ || only_closure_->is_marked()) return;
  has_several_closures_ = true;
  only_closure_.set(this, nullptr);
}

void Closure::trace(Tracer& tracer) {
  Object::trace(tracer);
  tracer.visit_all(info_, scope_, cache_);
}

PropertyCell* Closure::prototype_cell() {
  become_watched();
  return find_cell(vm().names.prototype);
}

Closure::Cache* Closure::refresh_cache() {
  PropertyCell* cell = prototype_cell();
  Object* prototype =
      cell->value().is_object() ? cell->value().as_object() : info_->realm.builtin(Builtin::ObjectPrototype);
  cache_.set(this, heap().make<Cache>(cell, Shape::root_for_instances(vm(), prototype)));
  return cache_;
}

NativeFunction* NativeFunction::create(Realm& realm, String* name, uint32_t length, NativeCode code, Value data) {
  return realm.heap.make<NativeFunction>(realm.native_function_shape.get(), realm, name, length, code, data);
}

void NativeFunction::trace(Tracer& tracer) {
  Object::trace(tracer);
  tracer.visit_all(&realm, name, data);
}

static void add_prototype_property(Closure& closure) {
  Realm& realm = closure.info()->realm;
  const FunctionOutline& outline = closure.info()->outline();
  if (outline.is_generator) {
    Builtin parent = outline.is_async ? Builtin::AsyncGeneratorPrototype : Builtin::GeneratorPrototype;
    closure.put_own(realm.names.prototype, realm.make_object(realm.builtin(parent)), {Attributes::writable});
  } else if (outline.is_constructor() && !outline.is_class()) {
    Object* prototype = realm.make_object();
    prototype->become_watched();
    prototype->put_own(realm.names.constructor, &closure, Attributes::method());
    closure.put_own(realm.names.prototype, prototype, {Attributes::writable});
  }
}

static void add_standard_properties(Object& function) {
  const Names& names = function.vm().names;
  auto* native = function.try_as<NativeFunction>();
  auto* closure = function.try_as<Closure>();
  function.put_own(names.length, Value::integer(native ? native->length : closure->info()->outline().length),
                   Attributes::only_configurable());
  function.put_own(names.name,
                   native ? native->name : String::from_utf16(function.vm(), closure->info()->outline().name),
                   Attributes::only_configurable());
  if (closure) add_prototype_property(*closure);
}

// They count as the oldest properties, so any that the function has by now are added again after them.
void Object::add_lazy_properties() {
  ShapeTraits traits = shape()->traits();
  if (!traits.has_lazy_properties) return;
  traits.has_lazy_properties = false;
  RootedVector<std::pair<Shape*, Value>> later(heap());
  for (Shape* each : shape()->fields()) later.emplace_back(each, field(each->offset()));
  change_shape(shape()->tree_root()->with_traits(traits));
  if (auto* lazy = try_as<LazyNamespace>()) return lazy->fill(lazy->realm, this);
  add_standard_properties(*this);
  for (auto [each, value] : later) put_own(each->key(), value, each->attributes());
}

}  // namespace hunch
