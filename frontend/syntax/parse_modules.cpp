// frontend/syntax/parse_modules.cpp: imports and exports.
#include <unicode/utf16.h>

#include <algorithm>
#include <map>

#include "frontend/syntax/parser.h"

namespace hunch::syntax {
namespace {

using enum TokenType;

bool is_well_formed(std::u16string_view text) {
  for (size_t index = 0; index < text.size();) {
    UChar32 c = 0;
    U16_NEXT(text, index, text.size(), c);
    if (U_IS_SURROGATE(c)) return false;
  }
  return true;
}

ImportedName imported_name(const Atom* name, uint32_t position, uint32_t request = 0) {
  ImportedName imported{.request = request, .position = SourceOffset(position)};
  if (name) imported.name = name->text;
  return imported;
}

}  // namespace

FunctionTree& Parser::parse_module(ModuleSyntax& module) {
  module_ = &module;
  lexer_.open(unit_.source->text());
  FunctionTree& tree =
      begin_function({.syntax = FunctionSyntax::Module}, {.is_strict = true, .has_undefined_this = true});
  state_.can_await = true;
  while (!at(End)) {
    if (Node* statement = parse_module_item()) nodes_.push_back(statement);
  }
  tree.statements = take_nodes(0);
  tree.summary.head.is_async = state_.suspend_count > 0;
  tree.summary.end = token().end;
  resolve_exports();
  scopes_.close_function(tree);
  return tree;
}

// Null for an item that does nothing when it is run.
Node* Parser::parse_module_item() {
  if (at(Export)) return parse_export();
  if (at(Import)) {
    const TokenType next = lexer_.peek().type;
    if (next != LeftParen && next != Dot) {
      parse_import();
      return nullptr;
    }
  }
  return parse_statement(Place::List);
}

Atom* Parser::parse_module_name() {
  if (!at(String) && !token().is_word()) fail_unexpected();
  Atom* name = at(String) ? unit_.atoms->intern(token().text) : token().atom;
  if (!is_well_formed(name->text)) fail(token().start, "An imported or exported name cannot contain a lone surrogate");
  advance();
  return name;
}

// Parses the specifier, its attributes and the semicolon.
uint32_t Parser::parse_module_request() {
  auto parse_string = [&] {
    if (!at(String)) fail_unexpected();
    return std::u16string(parse_literal()->as<TextNode>().text->text);
  };
  ModuleRequest request{.position = SourceOffset(token().start)};
  request.specifier = parse_string();
  if (eat(With)) {
    std::map<std::u16string, std::u16string> attributes;
    expect(LeftBrace);
    while (!at(RightBrace)) {
      const uint32_t position = token().start;
      const std::u16string key = at(String) ? parse_string() : std::u16string(parse_module_name()->text);
      expect(Colon);
      if (!attributes.emplace(key, parse_string()).second) fail(position, "Duplicate import attribute '{}'", key);
      if (!eat(Comma)) break;
    }
    expect(RightBrace);
    for (auto& [key, value] : attributes) request.attributes.push_back({key, value});
  }
  expect_semicolon();
  module_->description.requests.push_back(std::move(request));
  return module_->description.requests.size() - 1;
}

// `imported` is null for the namespace.
void Parser::declare_import(std::vector<ImportedName>& names, const Atom* imported) {
  const uint32_t position = token().start;
  Variable& variable =
      scopes_.declare(parse_binding_name(), imported ? VariableKind::Import : VariableKind::Const, position);
  variable.is_captured = true;
  if (!imported) variable.initialized_from = 0;
  module_->imported.push_back(&variable);
  names.push_back(imported_name(imported, position));
}

void Parser::parse_import_list(std::vector<ImportedName>& names) {
  expect(LeftBrace);
  while (!at(RightBrace)) {
    if (at(Identifier) && lexer_.peek().atom != names_.as) {
      declare_import(names, token().atom);
    } else {
      const Atom* imported = parse_module_name();
      expect_word(names_.as);
      declare_import(names, imported);
    }
    if (!eat(Comma)) break;
  }
  expect(RightBrace);
}

void Parser::parse_import() {
  advance();
  std::vector<ImportedName> names;
  if (!at(String)) {
    const bool has_default = at(Identifier);
    if (has_default) declare_import(names, names_.default_word);
    if (!has_default || eat(Comma)) {
      if (eat(Star)) {
        expect_word(names_.as);
        declare_import(names, nullptr);
      } else {
        parse_import_list(names);
      }
    }
    expect_word(names_.from);
  }
  const uint32_t request = parse_module_request();
  for (ImportedName& name : names) {
    name.request = request;
    module_->description.imports.push_back({.from = std::move(name)});
  }
}

void Parser::add_export_name(const Atom* name, uint32_t position) {
  if (!export_names_.insert(name).second) fail(position, "Duplicate export of '{}'", name->text);
}

Node* Parser::parse_export() {
  advance();
  if (at(Default)) return parse_export_default();
  if (at(Star) || at(LeftBrace)) {
    at(Star) ? parse_export_star() : parse_export_list();
    return nullptr;
  }
  if (!at(Var) && !at(Const) && !at(Function) && !at(Class) && !at_async_function() &&
      declaration_ahead(false) != DeclarationKind::Let) {
    fail_unexpected();
  }
  Node* statement = parse_statement(Place::List);
  std::vector<Node*> pending{statement};
  while (!pending.empty()) {
    Node& node = *pending.back();
    pending.pop_back();
    auto add_all = [&](Nodes nodes) { pending.insert(pending.end(), nodes.begin(), nodes.end()); };
    switch (node.kind) {
      case NodeKind::FunctionDeclaration: pending.push_back(node.as<FunctionDeclarationNode>().name); break;
      case NodeKind::Declaration: add_all(node.as<DeclarationNode>().declarators); break;
      case NodeKind::Array:
      case NodeKind::Object: add_all(node.as<ListNode>().items); break;
      case NodeKind::Assignment: pending.push_back(node.as<BinaryNode>().left); break;
      case NodeKind::Property: pending.push_back(node.as<PropertyNode>().value); break;
      case NodeKind::Spread: pending.push_back(node.as<UnaryNode>().operand); break;
      case NodeKind::Identifier: {
        Atom* name = node.as<IdentifierNode>().name;
        add_export_name(name, node.start);
        pending_exports_.push_back({name, name, node.start});
        break;
      }
      default: break;
    }
  }
  return statement;
}

Node* Parser::parse_export_default() {
  const uint32_t position = token().start;
  add_export_name(names_.default_word, position);
  advance();
  Node* statement = nullptr;
  Node* target = nullptr;
  if (at(Function) || at_async_function()) {
    statement = parse_function_declaration(names_.default_export);
    target = statement->as<FunctionDeclarationNode>().name;
  } else if (at(Class)) {
    statement = parse_class_declaration(names_.default_export);
    target = statement->as<DeclarationNode>().declarators[0]->as<BinaryNode>().left;
  } else {
    target = declare(names_.default_export, VariableKind::Const, position);
    statement = make_declaration(DeclarationKind::Const, target, parse_assignment());
    expect_semicolon();
  }
  pending_exports_.push_back({target->as<IdentifierNode>().name, names_.default_word, position});
  return statement;
}

void Parser::parse_export_star() {
  advance();
  const uint32_t position = token().start;
  const Atom* name = eat_word(names_.as) ? parse_module_name() : nullptr;
  expect_word(names_.from);
  const uint32_t request = parse_module_request();
  if (!name) return module_->description.star_exports.push_back(request);
  add_export_name(name, position);
  module_->description.indirect_exports.push_back(
      {std::u16string(name->text), imported_name(nullptr, position, request)});
}

void Parser::parse_export_list() {
  std::vector<PendingExport> exports;
  std::optional<uint32_t> not_a_variable;
  advance();
  while (!at(RightBrace)) {
    const uint32_t position = token().start;
    if (!at(Identifier)) not_a_variable = position;
    Atom* local = parse_module_name();
    Atom* exported = eat_word(names_.as) ? parse_module_name() : local;
    add_export_name(exported, position);
    exports.push_back({local, exported, position});
    if (!eat(Comma)) break;
  }
  expect(RightBrace);
  if (eat_word(names_.from)) {
    const uint32_t request = parse_module_request();
    for (const PendingExport& entry : exports) {
      module_->description.indirect_exports.push_back(
          {std::u16string(entry.exported->text), imported_name(entry.local, entry.position, request)});
    }
    return;
  }
  if (not_a_variable) fail(*not_a_variable, "Only a variable can be exported without 'from'");
  expect_semicolon();
  pending_exports_.insert(pending_exports_.end(), exports.begin(), exports.end());
}

void Parser::resolve_exports() {
  ModuleDescription& description = module_->description;
  std::map<const Variable*, const ImportedName*> imports;
  for (size_t index = 0; index < description.imports.size(); ++index) {
    imports[module_->imported[index]] = &description.imports[index].from;
  }
  for (const PendingExport& entry : pending_exports_) {
    Variable* variable = scopes_.find_in_current(entry.local);
    if (!variable) fail(entry.position, "Export '{}' is not defined in this module", entry.local->text);
    std::u16string name(entry.exported->text);
    if (auto import = imports.find(variable); import != imports.end()) {
      description.indirect_exports.push_back({std::move(name), *import->second});
    } else {
      variable->is_captured = true;
      module_->exported.push_back(variable);
      description.local_exports.push_back({.name = std::move(name)});
    }
  }
}

}  // namespace hunch::syntax
