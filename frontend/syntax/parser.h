// frontend/syntax/parser.h: a recursive-descent parser that builds the tree of one function and reports early errors.
// The first time, it parses inner functions too, and keeps a summary of each. Later it uses those to skip them.
#pragma once

#include <set>
#include <vector>

#include "frontend/module_description.h"
#include "frontend/syntax/errors.h"
#include "frontend/syntax/scopes.h"

namespace hunch::syntax {

// An assignment to a name in the function being compiled.
struct Write {
  const Atom* name;
  uint32_t position;
  auto operator<=>(const Write&) const = default;
};

// A module's description, but for the scope indices, which these variables will get.
struct ModuleSyntax {
  ModuleDescription description;
  std::vector<Variable*> imported;  // For each of description.imports.
  std::vector<Variable*> exported;  // For each of description.local_exports.
};

class Parser {
 public:
  Parser(SourceUnit& unit, StackLimit limit);

  FunctionTree& parse_script(FunctionSyntax syntax, Permissions permissions);
  FunctionTree& parse_module(ModuleSyntax& module);
  FunctionTree& parse_bare_body(std::span<const std::u16string_view> parameters);
  FunctionTree& parse_lone_function(std::optional<uint32_t> body_start);
  FunctionTree& reparse(const FunctionSummary& summary);

  std::span<const FreeName> free_names() const { return scopes_.free_names(); }
  std::vector<Write>& writes() { return writes_; }

 private:
  enum class Place : uint8_t { List, IfBody, LabelInList, Nested };  // Decides which declarations are allowed.

  struct Label {
    Atom* name;
    Node* statement;
    Node* loop;
  };

  struct FunctionState {
    FunctionTree* tree = nullptr;
    Permissions permissions;
    bool can_await = false;
    bool can_yield = false;
    bool reserves_await = false;
    bool is_in_parameters = false;
    bool has_duplicate_parameter = false;
    uint32_t suspend_count = 0;
    size_t first_label = 0;
    Node* break_target = nullptr;
    Node* continue_target = nullptr;
  };

  // What is wrong with an object literal, unless it turns out to be a pattern.
  struct LiteralError {
    const char* message = nullptr;
    uint32_t position = 0;
  };

  struct ChainBuilder {
    size_t first_piece;
    uint32_t links = 0;
    TemporaryNode* previous = nullptr;
  };

  struct PendingExport {
    Atom* local;
    Atom* exported;
    uint32_t position;
  };

  // Tokens and nodes.
  const Token& token() const { return lexer_.token(); }
  bool at(TokenType type) const { return token().type == type; }
  bool at_word(const Atom* word) const { return token().atom == word && !token().has_escape; }
  void advance() { lexer_.advance(); }
  bool eat(TokenType type) { return at(type) && (advance(), true); }
  bool eat_word(const Atom* word) { return at_word(word) && (advance(), true); }
  void expect(TokenType type) { at(type) ? advance() : fail_unexpected(); }
  void expect_word(const Atom* word) { at_word(word) ? advance() : fail_unexpected(); }
  void expect_semicolon();
  [[noreturn]] void fail_unexpected();
  void check_stack() const { syntax::check_stack(limit_, token().start); }
  bool is_strict() const { return state_.permissions.is_strict; }

  template <class T>
  T* make(NodeKind kind, uint32_t start) {
    T* node = arena_.make<T>();
    node->kind = kind;
    node->start = node->position = start;
    return node;
  }
  template <class T>
  T* finish(T* node) {
    node->end = lexer_.previous_end();
    return node;
  }
  Nodes take_nodes(size_t first);
  UnaryNode* make_unary(NodeKind kind, uint32_t start, Node* operand);
  BinaryNode* make_binary(NodeKind kind, TokenType operation, uint32_t position, Node* left, Node* right);
  TextNode* make_text(NodeKind kind, uint32_t start, Atom* text);
  IdentifierNode* make_use(NodeKind kind, Atom* name, uint32_t start);

  // parse_expressions.cpp
  Node* parse_expression();
  Node* parse_expression_allowing_in();
  Node* parse_sequence_after(Node* first);
  Node* parse_assignment();
  Node* parse_assignment_allowing_in();
  Node* parse_assignment_or_pattern();
  Node* parse_assignment_to(Node* target);
  void report_literal_error();
  Node* parse_yield();
  Node* parse_conditional_after(Node* test);
  Node* parse_binary(int lowest_precedence);
  Node* parse_binary_after(Node* left, int lowest_precedence);
  Node* parse_logical_after(Node* first);
  Node* parse_private_in(int lowest_precedence);
  Node* parse_unary();
  Node* parse_prefix_operator();
  Node* make_update(uint32_t start, TokenType operation, Node* target, bool is_postfix);
  void note_suspension(uint32_t position);
  Node* extend_chain(ChainBuilder& chain, Node* node);
  Node* finish_chain(ChainBuilder& chain, Node* node);

  // parse_accesses.cpp
  Node* parse_suffixes(Node* base, bool allows_calls);
  Node* parse_member(Node* object, bool is_optional);
  Node* parse_index(Node* object, bool is_optional);
  Node* parse_call(Node* callee, bool is_optional);
  Node* parse_tagged_template(Node* tag);
  Nodes parse_arguments();
  Node* parse_new();
  Node* parse_super();
  Node* parse_import_expression();
  Node* parse_intrinsic_call();
  static void require_real_object(Node* access);

  // parse_literals.cpp
  Node* parse_primary();
  Node* parse_identifier_or_async();
  Node* parse_parenthesized();
  Node* parse_literal();
  Node* parse_regexp();
  TemplateNode* parse_template(bool is_tagged);
  Node* parse_element();
  Node* parse_array();
  Node* parse_object();
  Node* parse_object_property(bool& has_prototype);
  FunctionHead parse_method_prefix(PropertyNode& property);
  void parse_property_key(PropertyNode& property);

  // parse_patterns.cpp
  void check_identifier(const Atom* name, uint32_t position) const;
  void check_target_name(const Atom* name, uint32_t position) const;
  Atom* parse_binding_name();
  IdentifierNode* make_declared(Atom* name, uint32_t position);
  IdentifierNode* declare(Atom* name, VariableKind kind, uint32_t position);
  Node* parse_binding(VariableKind kind);
  Node* parse_binding_with_default(VariableKind kind);
  Node* parse_rest_binding(VariableKind kind);
  Node* parse_array_binding(VariableKind kind);
  Node* parse_object_binding(VariableKind kind);
  void mark_simple_target(Node* target, bool allows_call);
  void mark_target(Node* target);
  void mark_pattern_element(Node* element);

  // parse_functions.cpp
  Permissions permissions_for(FunctionSyntax syntax) const;
  FunctionTree& begin_function(const FunctionHead& head, Permissions permissions);
  void enter_function_state(FunctionTree& tree);
  FunctionTree& parse_function_tree(const FunctionHead& head, Permissions permissions);
  FunctionNode* parse_function(const FunctionHead& head);
  const FunctionSummary* summarize_function(const FunctionHead& head);
  FunctionHead parse_function_keywords(FunctionSyntax syntax);
  Node* parse_function_expression();
  Node* parse_function_declaration(Atom* default_name = nullptr);
  Node* parse_arrow();
  bool at_async_function();
  void find_next_arrow();
  void parse_parameters(FunctionTree& tree);
  void check_parameters(const FunctionTree& tree);
  void parse_function_body(FunctionTree& tree);
  Nodes parse_body_statements(FunctionTree& tree, TokenType terminator);

  // parse_classes.cpp
  ClassNode* parse_class(bool needs_name);
  Node* parse_class_declaration(Atom* default_name = nullptr);
  void parse_class_member(ClassNode& node);
  void parse_class_method(ClassNode& node, PropertyNode& member, FunctionHead head);
  void parse_field(ClassNode& node, PropertyNode& member);
  void parse_in_initializer(ClassNode& node, PropertyNode& member);
  void declare_private_name(const PropertyNode& member);

  // parse_statements.cpp
  Node* parse_statement(Place place = Place::Nested);
  Node* parse_statement_starting_with_name(Place place);
  Node* parse_block(bool shares_parent_names = false);
  Nodes parse_statement_list();
  std::optional<DeclarationKind> declaration_ahead(bool is_for_head);
  DeclarationNode* parse_declaration(DeclarationKind kind, bool is_for_head);
  Node* parse_declaration_statement(DeclarationKind kind, Place place);
  void require_initializers(const DeclarationNode& declaration);
  Node* make_declaration(DeclarationKind kind, Node* target, Node* value);
  Node* parse_condition();
  Node* parse_if();
  LoopNode* begin_loop(NodeKind kind);
  void parse_loop_body(LoopNode& loop);
  Node* parse_while();
  Node* parse_for();
  void parse_for_head(LoopNode& loop);
  void parse_for_each_rest(LoopNode& loop);
  Node* parse_jump();
  Node* parse_return_or_throw();
  Node* parse_labeled(Atom* name, uint32_t start, Place place);
  Node* parse_switch();
  Node* parse_try();
  Node* parse_with();

  // parse_modules.cpp
  Node* parse_module_item();
  void parse_import();
  void parse_import_list(std::vector<ImportedName>& names);
  void declare_import(std::vector<ImportedName>& names, const Atom* imported);
  Node* parse_export();
  Node* parse_export_default();
  void parse_export_list();
  void parse_export_star();
  Atom* parse_module_name();
  uint32_t parse_module_request();
  void add_export_name(const Atom* name, uint32_t position);
  void resolve_exports();

  SourceUnit& unit_;
  const KnownNames& names_;
  StackLimit limit_;
  alignas(void*) std::array<std::byte, 12'288> memory_for_small_tree_;
  Arena arena_{memory_for_small_tree_};
  Lexer lexer_;
  ScopeTracker scopes_;
  FunctionState state_;
  bool allows_in_ = true;
  uint32_t conditional_tail_start_ = UINT32_MAX;
  bool keeps_tree_ = true;  // False inside a function that is only being summarized.
  LiteralError literal_error_;
  std::vector<Node*> nodes_;  // A stack of the lists being built.
  std::vector<Label> labels_;
  std::vector<Write> writes_;
  std::optional<uint32_t> required_body_start_;

  std::vector<const FunctionSummary*> summaries_;            // A stack of the open functions' children.
  std::span<const FunctionSummary* const> functions_ahead_;  // When parsing again: those yet to be skipped.
  uint32_t next_arrow_start_ = UINT32_MAX;
  std::set<uint32_t> known_arrow_starts_;

  ModuleSyntax* module_ = nullptr;
  std::vector<PendingExport> pending_exports_;
  std::set<const Atom*> export_names_;
};

// Gives a variable a value until the end of the C++ scope.
template <class T>
class Override {
 public:
  Override(T& variable, std::type_identity_t<T> value) : variable_(variable), saved_(variable) { variable = value; }
  Override(const Override&) = delete;
  ~Override() { variable_ = saved_; }

 private:
  T& variable_;
  T saved_;
};

}  // namespace hunch::syntax
