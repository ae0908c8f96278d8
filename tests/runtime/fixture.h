// tests/runtime/fixture.h: a VM and a realm for tests that run no JavaScript.
#pragma once

#include <gtest/gtest.h>

#include <initializer_list>

#include "runtime/realm.h"
#include "tests/runtime/without_traces.h"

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

  Vm vm;
  Heap& heap = vm.heap;
  RootedVector<Realm*> realms{heap};
  Realm& realm = *Realm::create(vm);
};

}  // namespace hunch
