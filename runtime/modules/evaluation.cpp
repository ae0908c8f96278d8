// runtime/modules/evaluation.cpp: runs a linked graph of modules, each after those that it needs.
// https://tc39.es/ecma262/#sec-moduleevaluation
#include <algorithm>

#include "runtime/modules/host.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"

namespace hunch {

bool Module::has_top_level_await() const { return body_ && body_->info()->outline().is_async; }

bool Module::is_async_graph() {
  std::vector<const Module*> graph{this};
  std::set<const Module*> seen{this};
  for (size_t index = 0; index < graph.size(); ++index) {
    if (graph[index]->has_top_level_await()) return true;
    for (const Module* required : graph[index]->requested_) {
      if (seen.insert(required).second) graph.push_back(required);
    }
  }
  return false;
}

Completion<Promise*> Module::evaluate() {
  HUNCH_CHECK(status_ != Status::Unlinked);
  if (status_ == Status::Evaluating) {
    return throw_type_error(realm_, "Cannot evaluate " + name() + " in a cycle, while it is being evaluated");
  }
  if (cycle_root_ && cycle_root_ != this) return cycle_root_->evaluate();
  if (promise_) return promise_.get();
  promise_.set(this, Promise::create(realm_));
  promise_->mark_handled();

  std::vector<Module*> stack;
  uint32_t next_index = 0;
  if (evaluate_inner(stack, next_index).is_throw()) {
    const Value error = realm_.vm.is_terminating() ? make_error(realm_, Builtin::ErrorPrototype,
                                                                "The evaluation of " + name() + " was stopped")
                                                   : TRY(catch_exception(realm_.vm));
    for (Module* module : stack) module->mark_evaluated({error, true});
    if (realm_.vm.is_terminating()) return Thrown{};
    if (promise_->state() == Promise::State::Pending) promise_->reject(error);
  } else if (status_ == Status::Evaluated) {
    promise_->settle({});
  }
  return promise_.get();
}

// https://tc39.es/ecma262/#sec-innermoduleevaluation
Completion<> Module::evaluate_inner(std::vector<Module*>& stack, uint32_t& next_index) {
  if (has_failed()) return realm_.vm.throw_value(error_);
  if (status_ != Status::Linked) return {};
  TRY(check_stack(realm_));
  status_ = Status::Evaluating;
  index_ = ancestor_index_ = next_index++;
  stack.push_back(this);
  for (Module* required : requested_) {
    TRY(required->evaluate_inner(stack, next_index));
    TRY(wait_for(*required));
  }
  if (pending_dependencies_ > 0 || has_top_level_await()) {
    async_order_ = ++realm_.vm.state<ModuleHost>().async_evaluation_count;
    if (pending_dependencies_ == 0) TRY(execute_async());
  } else {
    TRY(execute());
  }
  // Every module above this one on the stack is in a cycle with it.
  for (bool is_done = ancestor_index_ != index_; !is_done; stack.pop_back()) {
    Module* member = stack.back();
    member->status_ = member->async_order_ != 0 ? Status::EvaluatingAsync : Status::Evaluated;
    member->cycle_root_.set(member, this);
    is_done = member == this;
  }
  return {};
}

Completion<> Module::wait_for(Module& required) {
  Module* awaited = &required;
  if (required.status_ == Status::Evaluating) {
    ancestor_index_ = std::min(ancestor_index_, required.ancestor_index_);
  } else {
    awaited = required.cycle_root_;
    if (awaited->has_failed()) return realm_.vm.throw_value(awaited->error_);
  }
  if (awaited->async_order_ != 0) {
    ++pending_dependencies_;
    awaited->async_parents_.push_back(this);
    awaited->write_barrier();
  }
  return {};
}

Completion<> Module::execute() {
  if (!body_) return synthetic_code_(realm_, *this, synthetic_data_);
  TRY(call(realm_, body_.get(), Value::undefined()));
  return {};
}

Completion<> Module::execute_async() {
  const Value promise = TRY(call(realm_, body_.get(), Value::undefined()));
  promise.as<Promise>()->subscribe(realm_.heap.make<Job>(realm_, on_async_settled, this));
  return {};
}

Completion<> Module::on_async_settled(Realm&, Job& job) {
  auto& module = *job.data.as<Module>();
  if (!job.outcome.is_rejected) return module.finish_async();
  module.fail_async(job.outcome.value);
  return {};
}

void Module::mark_evaluated(Outcome outcome) {
  status_ = Status::Evaluated;
  async_order_ = 0;
  if (outcome.is_rejected) error_.set(this, outcome.value);
  if (promise_) promise_->settle(outcome);
}

// https://tc39.es/ecma262/#sec-async-module-execution-fulfilled
Completion<> Module::finish_async() {
  if (status_ == Status::Evaluated) return {};
  mark_evaluated({});
  std::vector<Module*> ready;
  for (std::vector<Module*> finishing{this}; !finishing.empty();) {
    const Module* module = finishing.back();
    finishing.pop_back();
    for (Module* parent : module->async_parents_) {
      if (parent->has_failed() || parent->cycle_root_->has_failed() || --parent->pending_dependencies_ > 0) continue;
      ready.push_back(parent);
      if (!parent->has_top_level_await()) finishing.push_back(parent);
    }
  }
  std::ranges::sort(ready, {}, &Module::async_order_);
  for (Module* module : ready) {
    if (module->status_ == Status::Evaluated) continue;
    const bool is_async = module->has_top_level_await();
    if ((is_async ? module->execute_async() : module->execute()).is_throw()) {
      module->fail_async(TRY(catch_exception(realm_.vm)));
    } else if (!is_async) {
      module->mark_evaluated({});
    }
  }
  return {};
}

// https://tc39.es/ecma262/#sec-async-module-execution-rejected
void Module::fail_async(Value error) {
  for (std::vector<Module*> failing{this}; !failing.empty();) {
    Module* module = failing.back();
    failing.pop_back();
    if (module->status_ == Status::Evaluated) continue;
    module->mark_evaluated({error, true});
    failing.insert(failing.end(), module->async_parents_.rbegin(), module->async_parents_.rend());
  }
}

}  // namespace hunch
