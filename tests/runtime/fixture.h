// tests/runtime/fixture.h: a VM and a realm for tests that run no JavaScript.
#pragma once

#include <gtest/gtest.h>

#include <initializer_list>

#include "runtime/realm.h"

namespace hunch {

class RuntimeTest : public testing::Test {
 protected:
  RuntimeTest() { realms.push_back(&realm); }

  Object* object_with(std::initializer_list<const char*> names, Object* prototype = nullptr) {
    Object* object = prototype ? realm.make_object(prototype) : realm.make_object();
    for (int32_t value = 0; const char* name : names) object->put_own(realm.key(name), Value::int32(value++));
    return object;
  }
  Value read(Object* object, const char* name) { return object->find_own(realm.key(name)).value; }

  // Runs `action` in frames of its own, and then wipes them, so that the stack scan finds none of its pointers.
  template <class Action>
  void without_traces(Action action) {
    run_deep(action);
    wipe_stack();
  }

  Vm vm;
  Heap& heap = vm.heap;
  RootedVector<Realm*> realms{heap};
  Realm& realm = *Realm::create(vm);

 private:
  template <class Action>
  [[gnu::noinline]] static void run_deep(Action& action) {
    action();
  }
  [[gnu::noinline]] static void wipe_stack() {
    volatile char area[64 * 1024];
    for (volatile char& byte : area) byte = 0;
  }
};

}  // namespace hunch
