// frontend/syntax/scopes.h: finds out, during the parse, which declaration each name refers to.
// Uses wait on one stack, and a scope claims its own when it closes, because only then are its declarations known.
#pragma once

#include <boost/container/small_vector.hpp>
#include <vector>

#include "frontend/syntax/tree.h"

namespace hunch::syntax {

enum class VariableKind : uint8_t {
  Var,
  Function,  // At the top level of a function or script, where it is like a `var`.
  Parameter,
  Arguments,
  FunctionName,
  This,
  NewTarget,
  ActiveFunction,
  Hidden,
  CatchParameter,  // A lone identifier, which a `var` may repeat.
  // The rest conflict with a `var` of the same name.
  Let,
  Const,
  LexicalFunction,
  SloppyBlockFunction,
  Import,
  PrivateField,
  PrivateMethod,
  PrivateGetter,
  PrivateSetter,
  PrivateAccessors,
};

constexpr bool is_lexical(VariableKind kind) { return kind >= VariableKind::Let; }

// What holds for a variable wherever it is used.
struct VariableFacts {
  VariableKind kind{};
  bool is_static = false;   // Of a private name.
  uint8_t write_count = 0;  // Per instance of its scope. 2 stands for any more than 1.
  // Code outside this range of the source may find the variable uninitialized.
  uint32_t initialized_from = 0;
  uint32_t initialized_until = UINT32_MAX;

  bool may_be_uninitialized_at(uint32_t position) const {
    return position < initialized_from || position > initialized_until;
  }
  void count_writes(int count) { write_count = write_count + count > 1 ? 2 : write_count + count; }
};

struct Variable : VariableFacts {
  Atom* name = nullptr;
  Scope* scope = nullptr;
  Variable* next = nullptr;      // In its scope, in order of declaration.
  Variable* shadowed = nullptr;  // The next declaration of the name, outwards.
  uint32_t position = 0;         // Of its latest declaration.
  bool is_captured = false;
  bool is_used_early = false;  // Some use may find it uninitialized.
  bool is_used_as_value = false;
  bool is_only_hoisted = false;  // A `var` that exists only for a function in a block.

  // Set by the generator: a register, or an index into the heap scope if it is captured.
  bool has_location = false;
  uint32_t location = 0;
};

enum class ScopeKind : uint8_t { Script, SloppyEval, Module, Function, Arrow, Body, Block, With, ClassBody };

struct HeapScope;

struct Scope {
  ScopeKind kind{};
  bool contains_eval = false;
  bool gets_eval_variables = false;  // A sloppy direct eval can add variables here.
  bool shares_parent_names = false;  // It may not declare what its parent does.
  bool has_resources = false;
  bool has_async_resources = false;
  uint32_t start = 0;
  uint32_t depth = 0;
  uint32_t loop_depth = 0;
  uint32_t first_use = 0;
  uint32_t first_block_function = 0;
  Scope* parent = nullptr;
  Scope* variable_scope = nullptr;  // Where `var` goes.
  Variable* first_variable = nullptr;
  Variable* last_variable = nullptr;
  FunctionDeclarationNode* first_function = nullptr;
  FunctionDeclarationNode* last_function = nullptr;

  // Set by the generator: the innermost heap scope while this scope is the innermost, and its register.
  const HeapScope* heap_scope = nullptr;
  Register heap_register{};

  // Whether the variable is a property of the global object or belongs to the caller of `eval`.
  bool passes_outwards(const Variable& variable) const {
    return kind == ScopeKind::Script || (kind == ScopeKind::SloppyEval && !is_lexical(variable.kind));
  }
};

class ScopeTracker {
 public:
  ScopeTracker(Arena& arena, AtomTable& atoms) : arena_(arena), atoms_(atoms), names_(atoms.names()) {}
  ScopeTracker(const ScopeTracker&) = delete;
  ~ScopeTracker();

  Scope& current() { return *current_; }
  Scope* open(ScopeKind kind, uint32_t start);
  void reopen(Scope& scope);
  void close();
  // Closes a function's outermost scope. What is left unresolved becomes the summary's free names.
  void close_function(FunctionTree& function);
  std::span<const FreeName> free_names() const { return free_names_; }

  // Reports conflicts with earlier declarations.
  Variable& declare(Atom* name, VariableKind kind, uint32_t position);
  void declare_function(FunctionDeclarationNode& node, VariableKind kind);
  Variable& declare_hidden(Atom* name);
  Variable* find_in_current(const Atom* name) const;
  // The variables declared here since `last_before` count as initialized from `position` on.
  void finish_declarations(const Variable* last_before, uint32_t position);

  void use(IdentifierNode& node) { uses_.push_back({node.name, &node, node.start, loop_depth_, false}); }
  void use_from_inner_function(std::span<const FreeName> names, bool contains_eval);
  void note_direct_eval(bool is_strict);

  size_t use_count() const { return uses_.size(); }
  void forget_uses_since(size_t count) { uses_.resize(count); }
  void enter_loop() { ++loop_depth_; }
  void leave_loop() { --loop_depth_; }
  // The head of a for-in or for-of loop turns out to be inside the loop only after it has been parsed.
  void enter_loop_from_start_of_scope();

 private:
  struct Use {
    Atom* name;
    IdentifierNode* node;  // Null if the use is in an inner function.
    uint32_t position;
    uint32_t loop_depth : 31;
    uint32_t is_written : 1;
  };
  struct BlockFunction {
    FunctionDeclarationNode* node;
    Scope* scope;
  };

  Variable& add(Scope& scope, Atom* name, VariableKind kind, Variable*& link);
  Variable& declare_var(Atom* name, VariableKind kind, uint32_t position);
  void note_eval_inside();
  void hoist_block_functions();
  void declare_implicit_variable(FunctionTree& function, Atom* name);
  void resolve_uses();
  void resolve(const Use& use, Variable& variable);
  void collect_free_names(size_t first_use);
  void unbind();

  Arena& arena_;
  AtomTable& atoms_;
  const KnownNames& names_;
  Scope* current_ = nullptr;
  uint32_t loop_depth_ = 0;
  boost::container::small_vector<Use, 64> uses_;
  std::vector<BlockFunction> block_functions_;
  std::vector<FreeName> free_names_;
};

}  // namespace hunch::syntax
