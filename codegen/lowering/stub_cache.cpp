// A megamorphic load's look into the stub cache. It serves in-object fields and methods, and gives the hole otherwise.
#include "feedback/stub_cache.h"

#include "codegen/lowering/lowering.h"

namespace hunch::ir {

Lowering::Bits Lowering::lower_probe(const Node& node) {
  using Entry = StubCache::Entry;
  llvm::IRBuilder<>& emit = builder_;
  Bits object = get(node.input(0));
  Join join;
  auto miss_unless = [&](Bits condition) {
    leave_if(emit.CreateNot(condition), join, word(Value::hole_bits), Odds::Rarely);
  };
  if (!is(node.input(0)->type, Type::Shaped)) miss_unless(has_type(object, Type::Shaped, node.input(0)->type));
  static_assert(Access::Load == Access{}, "so that an entry's tag is just the shape");
  Bits shape = emit.CreateZExt(load(int32_, object, Layout::shape_id), word_);
  Bits key = get(node.input(1));  // Any value but an interned name simply matches no entry.
  Bits hash =
      emit.CreateAnd(emit.CreateLShr(emit.CreateMul(key, word(PropertyKey::hash_multiplier)), 32), StubCache::size - 1);
  Bits index = emit.CreateAnd(emit.CreateAdd(shape, hash), StubCache::size - 1);
  Bits entry = emit.CreateAdd(emit.CreateMul(index, word(sizeof(Entry))), get(node.input(2)));
  miss_unless(emit.CreateICmpEQ(load(word_, entry, offsetof(Entry, tag)), shape));
  miss_unless(emit.CreateICmpEQ(load(word_, entry, offsetof(Entry, key)), key));

  Bits handler = load(word_, entry, offsetof(Entry, handler));
  llvm::BasicBlock* inherited = create_block();
  llvm::BasicBlock* own = create_block();
  branch(emit.CreateTrunc(handler, emit.getInt1Ty()), own, inherited, Odds::Even);
  emit.SetInsertPoint(inherited);
  miss_unless(equals(load(byte_, handler, offsetof(HandlerObject, kind)), raw(HandlerObject::Kind::Cell)));
  Bits validity = load(word_, handler, offsetof(HandlerObject, validity));
  miss_unless(emit.CreateIsNotNull(validity));
  miss_unless(equals(load(byte_, validity, Layout::flags), 0));
  Bits method = load(word_, load(word_, handler, offsetof(HandlerObject, cell)), Layout::cell_value);
  join.arms.emplace_back(method, emit.GetInsertBlock());
  emit.CreateBr(join.block);

  emit.SetInsertPoint(own);
  miss_unless(equals(emit.CreateTrunc(handler, byte_), raw(Handler::Kind::InObjectField)));
  Bits offset = emit.CreateAnd(emit.CreateLShr(handler, 16), 0x7FFF);  // See Handler::field.
  return finish(join, load(word_, emit.CreateAdd(object, offset)));
}

}  // namespace hunch::ir
