#include "frontend/compiler.h"

#include <algorithm>

#include "frontend/class_name.h"
#include "frontend/generator/generator.h"

namespace hunch {
namespace {

using generator::Generator;
using generator::make_outline;
using namespace syntax;

// Sources repeat each other's names. But one that lives on keeps all of its table alive, so no shared one grows large.
std::shared_ptr<AtomTable> names_for(const Source& source, CompilerState state) {
  constexpr size_t most_shared = 512 << 10;
  if (!state.shared_names || source.length() > most_shared) return std::make_shared<AtomTable>();
  std::shared_ptr<AtomTable> table = state.shared_names->lock();
  if (!table || table->bytes() > most_shared) *state.shared_names = table = std::make_shared<AtomTable>();
  return table;
}

ReparseData top_level_context(std::shared_ptr<const Source> source, CompilerState state, Goal goal = Goal::Script) {
  auto unit = std::make_shared<SourceUnit>();
  unit->atoms = names_for(*source, state);
  unit->referrer = source;
  unit->source = std::move(source);
  unit->goal = goal;
  return {.unit = std::move(unit)};
}

// A private name that the source does not declare has to belong to a class around the call of `eval`.
void check_private_names(std::span<const FreeName> names, const ReparseData& context) {
  if (context.unit->source->is_builtin()) return;
  for (const FreeName& free : names) {
    if (!free.name->text.starts_with('#')) continue;
    const HeapScope* scope = context.outer.get();
    while (scope && !scope->find(*free.name)) scope = scope->parent.get();
    if (!scope) fail(free.position, "Private field '{}' must be declared in an enclosing class", free.name->text);
  }
}

// `parse` gives the tree, and may complete the context.
template <class Parse>
Compilation compile(ReparseData context, StackLimit limit, Parse&& parse) {
  try {
    Parser parser(*context.unit, limit);
    FunctionTree& tree = parse(parser, context);
    check_private_names(parser.free_names(), context);
    std::ranges::sort(parser.writes());
    Compilation result{.code = Generator(tree, context, parser.writes(), limit).generate()};
    if (!context.summary) {
      context.code = result.code;
      result.outline = make_outline(tree.summary, std::move(context));
    }
    return result;
  } catch (SyntaxError& error) {
    return {.error = std::move(error)};
  }
}

Compilation compile_program(ReparseData context, FunctionSyntax syntax, StackLimit limit) {
  return compile(std::move(context), limit, [&](Parser& parser, const ReparseData& outer) -> FunctionTree& {
    return parser.parse_script(syntax, outer.permissions);
  });
}

Compilation compile_lone_function(std::shared_ptr<const Source> source, std::optional<uint32_t> body_start,
                                  CompilerState state) {
  return compile(top_level_context(std::move(source), state), state.limit,
                 [&](Parser& parser, ReparseData&) -> FunctionTree& { return parser.parse_lone_function(body_start); });
}

void describe_module(ModuleSyntax& module, FunctionTree& tree, const ReparseData& context, StackLimit limit) {
  ModuleDescription& description = module.description;
  description.scope_size = context.outer->entries.size();
  for (size_t index = 0; index < module.imported.size(); ++index) {
    description.imports[index].scope_index = module.imported[index]->location;
  }
  for (size_t index = 0; index < module.exported.size(); ++index) {
    const Variable& variable = *module.exported[index];
    description.local_exports[index].scope_index = variable.location;
    description.local_exports[index].is_assigned_once =
        variable.write_count <= 1 || variable.kind == VariableKind::Const;
  }
  ReparseData hoisting = context;
  hoisting.code = Generator(tree, context, {}, limit).generate_module_hoisting();
  FunctionSummary summary = tree.summary;
  summary.head.is_async = false;
  description.hoisting = make_outline(summary, std::move(hoisting));
}

}  // namespace

Compilation compile_script(std::shared_ptr<const Source> source, CompilerState state) {
  return compile_program(top_level_context(std::move(source), state), FunctionSyntax::Script, state.limit);
}

Compilation compile_indirect_eval(std::shared_ptr<const Source> source, CompilerState state) {
  return compile_program(top_level_context(std::move(source), state), FunctionSyntax::Eval, state.limit);
}

Compilation compile_direct_eval(std::shared_ptr<const Source> source, const FunctionOutline& site,
                                CompilerState state) {
  ReparseData context = *site.reparse;
  context.unit = top_level_context(std::move(source), state).unit;
  context.unit->referrer = site.reparse->unit->referrer;
  return compile_program(std::move(context), FunctionSyntax::Eval, state.limit);
}

Compilation compile_module(std::shared_ptr<const Source> source, CompilerState state) {
  ModuleSyntax module;
  Compilation result = compile(top_level_context(std::move(source), state, Goal::Module), state.limit,
                               [&](Parser& parser, ReparseData& context) -> FunctionTree& {
                                 FunctionTree& tree = parser.parse_module(module);
                                 context.outer = Generator::lay_out_module(*tree.scope, context.unit);
                                 describe_module(module, tree, context, state.limit);
                                 return tree;
                               });
  if (!result.error) result.module = std::make_shared<ModuleDescription>(std::move(module.description));
  return result;
}

Compilation compile_function_body(std::shared_ptr<const Source> source, std::span<const std::u16string_view> parameters,
                                  CompilerState state) {
  return compile(top_level_context(std::move(source), state), state.limit,
                 [&](Parser& parser, ReparseData&) -> FunctionTree& { return parser.parse_bare_body(parameters); });
}

Compilation compile_dynamic_function(std::shared_ptr<const Source> source, SourceOffset body_start,
                                     CompilerState state) {
  Compilation result = compile_lone_function(std::move(source), raw(body_start), state);
  if (result.error) return result;
  auto outline = std::make_shared<FunctionOutline>(*result.outline);
  outline->name = u"anonymous";
  result.outline = std::move(outline);
  return result;
}

Compilation compile_function(const FunctionOutline& outline, StackLimit limit) {
  if (!outline.reparse) return compile_lone_function(outline.source, std::nullopt, {limit});
  const ReparseData& context = *outline.reparse;
  if (context.is_shared) return {.code = std::make_shared<FunctionCode>(*context.code)};
  if (context.code) return {.code = context.code};
  if (context.summary) {
    return compile(context, limit,
                   [&](Parser& parser, ReparseData&) -> FunctionTree& { return parser.reparse(*context.summary); });
  }
  FunctionTree tree;
  const bool is_derived = outline.kind == FunctionKind::DerivedConstructor;
  tree.summary.head = {.syntax = is_derived ? FunctionSyntax::DerivedConstructor : FunctionSyntax::BaseConstructor,
                       .start = raw(outline.start)};
  return {.code = Generator(tree, context, {}, limit).generate_default_constructor()};
}

std::u16string_view class_name_of(const FunctionOutline& method) {
  return method.reparse && method.reparse->class_name ? method.reparse->class_name->text : std::u16string_view();
}

const Source& referrer_of(const FunctionOutline& outline) {
  return outline.reparse ? *outline.reparse->unit->referrer : *outline.source;
}

}  // namespace hunch
