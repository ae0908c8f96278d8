// frontend/syntax/tree.h: the syntax tree of one function. Its inner functions appear only as summaries.
// Patterns reuse the nodes of the literals that they resemble. Long chains are flat, so walks stay shallow.
#pragma once

#include <span>

#include "frontend/bytecode/operands.h"
#include "frontend/syntax/builtin_operations.h"
#include "frontend/syntax/summary.h"

namespace hunch::syntax {

struct Scope;

// clang-format off
enum class NodeKind : uint8_t {
  // Expressions. The struct has the kind's name, unless another is given.
  Null, True, False, Elision, ImportMeta, ArrowHead,  // Node
  Number, RegExp, Template,
  String, BigInt,                                     // Text
  Identifier, This, NewTarget, Super,                 // Identifier (`this`, in the case of Super)
  Array, Object, Sequence,                            // List
  Spread, Await, OptionalChain,                       // Unary, like the next three
  Unary, Update, Yield,
  Binary, Assignment, PrivateIn,                      // Binary
  Member, Index, PrivateMember,                       // Member
  Call, New, ImportCall,                              // Call
  IntrinsicCall, SuperCall, Logical, Conditional, Function, Class, Property, Chain, Temporary,
  // Statements.
  Empty,                                              // Node
  Expression, Return, Throw,                          // Unary
  Break, Continue,                                    // Jump
  While, DoWhile, For, ForIn, ForOf,                  // Loop
  If,                                                 // Conditional
  Block, Declaration, FunctionDeclaration, Labeled, Switch, Case, Try, With,
};
// clang-format on

struct Node {
  NodeKind kind{};
  bool is_parenthesized = false;
  uint32_t start = 0;
  uint32_t end = 0;
  uint32_t position = 0;  // Where an error in this node is reported.

  bool is(NodeKind other) const { return kind == other; }
  bool is_pattern() const { return is(NodeKind::Array) || is(NodeKind::Object); }
  bool is_member() const { return is(NodeKind::Member) || is(NodeKind::Index) || is(NodeKind::PrivateMember); }
  template <class T>
  T& as() {
    return static_cast<T&>(*this);
  }
};

using Nodes = std::span<Node*>;

struct NumberNode : Node {
  double value = 0;
};

struct TextNode : Node {
  Atom* text = nullptr;
};

struct RegExpNode : Node {
  Atom* pattern = nullptr;
  Atom* flags = nullptr;
};

struct IdentifierNode : Node {
  Atom* name = nullptr;
  Variable* variable = nullptr;  // Null unless this function declares it.
  bool is_written = false;
  bool is_declaration = false;
  bool is_read_in_place = false;  // As in `name.length`, `name[i]` or `f.apply(x, name)`.
};

struct ListNode : Node {
  Nodes items;
  bool has_trailing_comma = false;
};

struct UnaryNode : Node {
  Node* operand = nullptr;  // May be null in `yield` and `return`.
  TokenType operation{};    // Star for `yield*`.
  bool is_postfix = false;
};

struct BinaryNode : Node {
  Node* left = nullptr;
  Node* right = nullptr;
  TokenType operation{};
};

struct LogicalNode : Node {
  Nodes operands;
  TokenType operation{};
};

// Conditions and their results in turn, and then the result if none holds, which an `if` may lack.
struct ConditionalNode : Node {
  Nodes parts;
};

struct MemberNode : Node {
  Node* object = nullptr;
  Atom* name = nullptr;
  Node* key = nullptr;  // Of an Index.
  bool is_optional = false;
};

struct CallNode : Node {
  Node* callee = nullptr;
  Nodes arguments;
  bool is_optional = false;
  bool may_be_eval = false;
  bool is_strict = false;
};

struct IntrinsicCallNode : Node {
  BuiltinOperation operation;
  Nodes arguments;
};

struct SuperCallNode : Node {
  Nodes arguments;
  IdentifierNode* receiver = nullptr;
  IdentifierNode* new_target = nullptr;
  IdentifierNode* active_function = nullptr;
};

// Strings (Text, or Null after an invalid escape) alternate with substitutions. With a tag it is a Call's argument.
struct TemplateNode : Node {
  Nodes parts;
  Nodes raw_strings;  // Only with a tag.
};

// A value that is already in a register.
struct TemporaryNode : Node {
  Register value{};
};

// A very long left-nested expression, cut into pieces. Each later piece starts from `previous`.
struct ChainNode : Node {
  Nodes pieces;
  TemporaryNode* previous = nullptr;
};

struct FunctionNode : Node {
  const FunctionSummary* summary = nullptr;
};

enum class PropertyKind : uint8_t { Value, Method, Getter, Setter, Prototype, Field, StaticBlock };

// Of an object literal, an object pattern or a class.
struct PropertyNode : Node {
  PropertyKind property_kind{};
  bool is_computed = false;
  bool is_private = false;
  bool is_static = false;
  Node* key = nullptr;
  Node* value = nullptr;       // May be null in a field.
  Atom* key_holder = nullptr;  // The hidden variable for a computed field's key.
};

struct FunctionTree {
  FunctionSummary summary;
  Scope* scope = nullptr;
  Scope* body_scope = nullptr;  // The same as `scope` if the parameters are simple.
  Nodes parameters;             // Targets, Assignments for defaults, and a Spread.
  Nodes statements;
  bool has_simple_parameters = true;
  bool contains_with = false;
};

struct ClassNode : Node {
  IdentifierNode* name = nullptr;
  Node* heritage = nullptr;
  FunctionNode* constructor = nullptr;
  Nodes members;
  Scope* name_scope = nullptr;
  Scope* body_scope = nullptr;
  // Their statements are members. Being scattered over the class, they are compiled along with it.
  FunctionTree* instance_initializer = nullptr;
  FunctionTree* static_initializer = nullptr;
};

struct BlockNode : Node {
  Scope* scope = nullptr;
  Nodes statements;
};

enum class DeclarationKind : uint8_t { Var, Let, Const, Using, AwaitUsing };

struct DeclarationNode : Node {
  DeclarationKind declaration_kind{};
  Nodes declarators;  // Assignments, whose `right` may be null.
};

struct FunctionDeclarationNode : Node {
  IdentifierNode* name = nullptr;
  FunctionNode* function = nullptr;
  FunctionDeclarationNode* next = nullptr;  // In its scope.
  Variable* hoisted_variable = nullptr;     // The `var` that a sloppy function in a block also gets.
};

struct JumpNode : Node {
  Node* target = nullptr;
};

struct LoopNode : Node {
  Scope* scope = nullptr;
  Node* head = nullptr;  // The initializer, or what each key or value is assigned to.
  Node* test = nullptr;
  Node* update = nullptr;
  Node* subject = nullptr;
  Node* body = nullptr;
  bool is_await = false;
  bool suspends = false;
};

struct LabeledNode : Node {
  Node* body = nullptr;
};

struct CaseNode : Node {
  Node* test = nullptr;
  Nodes statements;
};

struct SwitchNode : Node {
  Scope* scope = nullptr;
  Node* subject = nullptr;
  Nodes cases;
};

struct TryNode : Node {
  Node* block = nullptr;
  Scope* catch_scope = nullptr;
  Node* parameter = nullptr;
  Node* handler = nullptr;
  Node* finalizer = nullptr;
};

struct WithNode : Node {
  Scope* scope = nullptr;
  Node* object = nullptr;
  Node* body = nullptr;
};

}  // namespace hunch::syntax
