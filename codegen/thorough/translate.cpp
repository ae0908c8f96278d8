#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include "codegen/thorough/translator.h"

namespace hunch {

llvm::Function& translate(const Translation& translation, llvm::Module& module) {
  return lowered::Translator(translation, module).run();
}

}  // namespace hunch

namespace hunch::lowered {

static uint32_t weight_of(double probability) {
  constexpr double total = 1 << 20;
  return static_cast<uint32_t>(probability * total) + 1;
}

static llvm::DISubprogram* add_line_table(llvm::Function& function) {
  llvm::DIBuilder debug(*function.getParent());
  llvm::DIFile* file = debug.createFile("sites", "");
  debug.createCompileUnit(llvm::dwarf::DW_LANG_C, file, "", true, "", 0, "", llvm::DICompileUnit::LineTablesOnly);
  llvm::DISubprogram* subprogram =
      debug.createFunction(file, "optimized", "", file, 0, debug.createSubroutineType(debug.getOrCreateTypeArray({})),
                           0, llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition);
  function.setSubprogram(subprogram);
  function.getParent()->addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  debug.finalize();
  return subprogram;
}

Translator::Translator(const Translation& translation, llvm::Module& module)
    : code_(translation.lowered),
      translation_(translation),
      module_(module),
      builder_(module.getContext()),
      values_(code_.instructions.size()),
      blocks_(code_.labels.size()),
      exits_(code_.exits.size()) {}

void Translator::begin_function() {
  auto* signature =
      llvm::FunctionType::get(word_, {word_, word_, word_, int32_, word_, word_, word_, word_, word_}, false);
  function_ = llvm::Function::Create(signature, llvm::Function::ExternalLinkage, "optimized", module_);
  function_->setCallingConv(llvm::CallingConv::PreserveNone);
  function_->addFnAttr(llvm::Attribute::NoUnwind);
  function_->addFnAttr("no-builtins");
  function_->addFnAttr("frame-pointer", "all");
  static constexpr const char* names[] = {"callee", "this",  "new.target", "count", "first",
                                          "second", "third", "fourth",     "all"};
  for (llvm::Argument& parameter : function_->args()) parameter.setName(names[parameter.getArgNo()]);
  if (translation_.has_line_table) subprogram_ = add_line_table(*function_);
  builder_.SetInsertPoint(create_block("entry"));
  for (uint32_t words : code_.buffer_words) buffers_.push_back(builder_.CreateAlloca(word_, builder_.getInt32(words)));
  if (translation_.register_exits || code_.exits.empty()) return;
  uint32_t most_values = std::ranges::max(code_.exits, {}, &ExitValues::count).count;
  exit_buffer_ = builder_.CreateAlloca(word_, builder_.getInt32(Exit::reserved_live_values + most_values));
}

llvm::Function& Translator::run() {
  begin_function();
  for (uint32_t position = 0; position < code_.instructions.size(); position++) {
    const Instruction& instruction = code_.instructions[position];
    if (instruction.is_constant()) continue;
    if (subprogram_) {
      uint32_t column = instruction.guard ? *instruction.guard + 1 : 0;
      builder_.SetCurrentDebugLocation(
          llvm::DILocation::get(module_.getContext(), raw(instruction.site) + 1, column, subprogram_));
    }
    values_[position] = translate(instruction, Id{position});
  }
  return *function_;
}

llvm::BasicBlock* Translator::create_block(const char* name) {
  return llvm::BasicBlock::Create(module_.getContext(), name, function_);
}

llvm::MDNode* Translator::weights(double probability) {
  return llvm::MDBuilder(module_.getContext()).createBranchWeights(weight_of(probability), weight_of(1 - probability));
}

// For a jump from the current block, which brings these values.
llvm::BasicBlock* Translator::block_for(Label label, std::span<const Id> values) {
  llvm::BasicBlock*& block = blocks_[raw(label)];
  if (!block) {
    block = llvm::BasicBlock::Create(module_.getContext(), "b" + llvm::Twine(raw(label)));
    for (Id value : values) llvm::PHINode::Create(type_for(code_[value].kind), 2, "", block);
  }
  size_t index = 0;
  for (llvm::PHINode& phi : block->phis()) {
    phi.addIncoming(get(values[index]), builder_.GetInsertBlock());
    index++;
  }
  return block;
}

void Translator::jump_if(const Instruction& instruction) {
  llvm::MDNode* odds = nullptr;
  if (instruction.odds == Odds::Rarely) odds = weights(0);
  if (instruction.odds == Odds::Mostly) odds = weights(1);
  if (instruction.odds == Odds::Counted) odds = weights(instruction.probability);
  Bits condition = compare(instruction);
  llvm::BasicBlock* target = block_for(instruction.label, code_.inputs_of(instruction).subspan(2));
  llvm::BasicBlock* rest = create_block();
  builder_.CreateCondBr(condition, target, rest, odds);
  builder_.SetInsertPoint(rest);
}

void Translator::jump_by(const Instruction& instruction) {
  const SwitchTable& table = code_.tables[instruction.table];
  llvm::SwitchInst* choice =
      builder_.CreateSwitch(input(instruction, 0), block_for(table.targets.back().label, {}), table.cases.size());
  llvm::SmallVector<uint32_t> odds{weight_of(table.targets.back().probability)};
  for (auto [value, target] : table.cases) {
    choice->addCase(builder_.getInt32(value), block_for(table.targets[target].label, {}));
    odds.push_back(weight_of(table.targets[target].probability));
  }
  choice->setMetadata(llvm::LLVMContext::MD_prof, llvm::MDBuilder(module_.getContext()).createBranchWeights(odds));
}

Translator::Bits Translator::translate(const Instruction& instruction, Id id) {
  switch (instruction.op) {
    case Op::Parameter: return function_->getArg(raw(id));
    case Op::Phi: return values_[raw(id)];
    case Op::Load: return load(instruction);
    case Op::Store: store(instruction); return nullptr;
    case Op::Call: return call(instruction);
    case Op::Guard: leave_if(builder_.CreateNot(compare(instruction)), instruction); return nullptr;
    case Op::CheckedAdd:
    case Op::CheckedSubtract:
    case Op::CheckedMultiply: return checked(instruction);
    case Op::Leave: return builder_.CreateBr(exit_for(instruction));
    case Op::JumpIf: jump_if(instruction); return nullptr;
    case Op::Jump: return builder_.CreateBr(block_for(instruction.label, code_.inputs_of(instruction)));
    case Op::Switch: jump_by(instruction); return nullptr;
    case Op::Return: return builder_.CreateRet(input(instruction, 0));
    case Op::PassOn: return builder_.CreateRet(call(instruction));
    case Op::Unreachable: return builder_.CreateUnreachable();
    case Op::Label: {
      llvm::BasicBlock* block = blocks_[raw(instruction.label)];
      block->insertInto(function_);
      builder_.SetInsertPoint(block);
      uint32_t position = raw(id);
      for (llvm::PHINode& phi : block->phis()) {
        position++;
        values_[position] = &phi;
      }
      return nullptr;
    }
    default: return compute(instruction);
  }
}

}  // namespace hunch::lowered
