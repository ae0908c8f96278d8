// A megamorphic load's look into the stub cache. It serves in-object fields and methods, and gives the hole otherwise.
#include "feedback/stub_cache.h"

#include "codegen/lowering/tests.h"

namespace hunch::lowered {
namespace {

using Entry = StubCache::Entry;

// The same sum as the cache makes.
Id entry_for(Writer& out, Id entries, Id shape, Id key) {
  constexpr int hash_shift = 32;
  Id hash = out[key].op == Op::Constant
                ? out.word(PropertyKey::from_bits(out[key].bits).hash() & (StubCache::size - 1))
                : out.with_constant(Op::ShiftRightUnsigned,
                                    out.with_constant(Op::Multiply, key, PropertyKey::hash_multiplier), hash_shift);
  Id index = out.with_constant(Op::And, out.binary(Op::Add, shape, hash), StubCache::size - 1);
  return out.binary(Op::Add, out.with_constant(Op::Multiply, index, sizeof(Entry)), entries);
}

// See Handler::field.
Id offset_in(Writer& out, Id handler) {
  constexpr int offset_shift = 16;
  constexpr int offset_mask = 0x7FFF;
  return out.with_constant(Op::And, out.with_constant(Op::ShiftRightUnsigned, low_half(out, handler), offset_shift),
                           offset_mask);
}

}  // namespace

Id lower_probe(Context& context, const ir::Node& node) {
  Writer& out = context.out;
  Id object = context.input(node, 0);
  Id key = context.input(node, 1);  // Any value but an interned name simply matches no entry.
  Label miss = out.add_label(true);
  auto miss_unless = [&](Test test) { out.jump_if(!test, miss, Odds::Rarely); };
  if (!is(node.input(0)->type, ir::Type::Shaped)) {
    Label is_shaped = out.add_label();
    Decision decision = Decision::as_branch(out, is_shaped, miss, 1);
    decide_type(decision, object, ir::Type::Shaped, node.input(0)->type);
    out.bind(is_shaped);
  }
  static_assert(hunch::Access::Load == hunch::Access{}, "so that an entry's tag is just the shape");
  Id shape = with_zeros(out, out.load(Width::Int32, object, Layout::shape_id));
  Id entry = entry_for(out, context.input(node, 2), shape, key);
  miss_unless({Condition::Equal, out.load(Width::Int64, entry, offsetof(Entry, tag)), shape});
  miss_unless({Condition::Equal, out.load(Width::Int64, entry, offsetof(Entry, key)), key});
  Id handler = out.load(Width::Int64, entry, offsetof(Entry, handler));

  Join done(out);
  Label inherited = out.add_label();
  out.jump_if(out.test(Condition::NotSharesBits, handler, 1), inherited);
  miss_unless(
      out.equals(out.with_constant(Op::And, low_half(out, handler), UINT8_MAX), raw(Handler::Kind::InObjectField)));
  done.arrive(out.load({Width::Int64}, {object, 0, offset_in(out, handler)}));

  out.bind(inherited);
  miss_unless(
      out.equals(out.load(Width::Uint8, handler, offsetof(HandlerObject, kind)), raw(HandlerObject::Kind::Cell)));
  Id validity = out.load(Width::Int64, handler, offsetof(HandlerObject, validity));
  miss_unless(!out.equals(validity, 0));
  miss_unless(out.equals(out.load(Width::Uint8, validity, Layout::flags), 0));
  Id cell = out.load(Width::Int64, handler, offsetof(HandlerObject, cell));
  done.arrive(out.load(Width::Int64, cell, Layout::cell_value));

  out.bind(miss);
  return done.finish(out.word(Value::hole_bits));
}

}  // namespace hunch::lowered
