#include "codegen/thorough/compiler.h"

#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>
#include <llvm/Target/TargetMachine.h>

#include "codegen/machine/listings.h"
#include "codegen/regexp/lower.h"
#include "codegen/target.h"
#include "codegen/thorough/linker.h"
#include "codegen/thorough/llvm_passes.h"
#include "codegen/thorough/register_exits.h"
#include "codegen/thorough/translate.h"

namespace hunch {
namespace {

struct LinkedCode final : MachineCode {
  std::unique_ptr<CodeArena::Piece> memory;
  std::unique_ptr<RegisterExits> exits;
};

// Leaves out passes that walk all of a function only to find nothing to do.
struct NeededPasses final : llvm::legacy::PassManager {
  void add(llvm::Pass* pass) override {
    // Line tables, which the sampler needs, would switch the first three on.
    static constexpr llvm::StringLiteral needless[] = {"livedebugvalues",    "removeredundantdebugvalues",
                                                       "cfi-instr-inserter", "stackmap-liveness",
                                                       "expand-ir-insts",    "atomic-expand"};
    const llvm::PassInfo* info = llvm::Pass::lookupPassInfo(pass->getPassID());
    if (info && llvm::is_contained(needless, info->getPassArgument())) {
      delete pass;
    } else {
      if (auto* found = dynamic_cast<llvm::AsmPrinter*>(pass)) printer = found;
      PassManager::add(pass);
    }
  }

  llvm::AsmPrinter* printer = nullptr;
};

// Not every target's printer expects a second module. One would list the functions of earlier ones in its stack map, by
// symbols that have been freed. The map is a protected member, which only a derived class can name.
struct StackMapOwner : llvm::AsmPrinter {
  static void forget_functions(llvm::AsmPrinter& printer) { (printer.*&StackMapOwner::SM).reset(); }
};

// The register allocator takes time that is quadratic in the operands of a patchpoint.
bool has_crowded_exits(const lowered::Code& code) {
  constexpr size_t most_values = 100;
  return std::ranges::any_of(code.exits, [](const lowered::ExitValues& exit) { return exit.count > most_values; });
}

std::unique_ptr<llvm::TargetMachine> make_target_machine() {
  llvm::orc::JITTargetMachineBuilder builder = target::describe_processor();
  // JavaScript rounds a product before it adds to it, and a fused multiply-add does not.
  builder.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
  builder.setCodeModel(llvm::CodeModel::Small).setRelocationModel(llvm::Reloc::PIC_);
  builder.setCodeGenOptLevel(llvm::CodeGenOptLevel::Less);
  return llvm::cantFail(builder.createTargetMachine());
}

void read_tables(llvm::StringRef bytes, bool has_line_table, LinkedCode& linked) {
  auto object = llvm::cantFail(llvm::object::ObjectFile::createELFObjectFile({bytes, ""}));
  for (const llvm::object::SectionRef& section : object->sections()) {
    if (section.isText()) linked.size += section.getSize();
    if (llvm::cantFail(section.getName()) != ".llvm_stackmaps") continue;
    llvm::StringRef contents = llvm::cantFail(section.getContents());
    linked.exits->read_stack_map({contents.bytes_begin(), contents.size()});
  }
  if (has_line_table) linked.positions = read_positions(*object);
}

// Setting up LLVM's code generator costs more than compiling a small function, so it is kept.
class Compiler final : public ThoroughCompiler {
 public:
  Compiler() {
    llvm::MCContext* context = nullptr;
    bool has_failed = machine_->addPassesToEmitMC(generator_, context, stream_);
    HUNCH_CHECK(!has_failed && generator_.printer);
  }

  std::unique_ptr<MachineCode> compile(const lowered::Code& lowered, OptimizedCode& code,
                                       const CodegenOptions& options) override {
    llvm::LLVMContext context;
    context.setDiscardValueNames(!options.llvm);
    llvm::Module module("hunch", context);
    prepare(module);
    auto linked = std::make_unique<LinkedCode>();
    if (!has_crowded_exits(lowered)) linked->exits = std::make_unique<RegisterExits>(code);
    llvm::Function& function = hunch::translate({lowered, code, linked->exits.get(), options.is_observed}, module);
    if (options.verifies_module) HUNCH_CHECK(!llvm::verifyModule(module, &llvm::errs()));
    passes_->run(function, lowered.has_counted_loop ? LlvmPipeline::Vectorizing : LlvmPipeline::Lean);
    if (options.llvm) *options.llvm = list_llvm(function);

    llvm::StringRef object = emit_object(module);
    linked->memory = linker_->link(object, function.getName());
    if (!linked->memory) return nullptr;
    linked->entry = reinterpret_cast<Entry>(linked->memory->executable);
    read_tables(object, options.is_observed, *linked);
    return linked;
  }

  void translate(regexp::Translation& translation) override {
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    llvm::Module module("hunch", context);
    prepare(module);
    llvm::Function& function = regexp::lower(translation, module);
    passes_->run(function, LlvmPipeline::Lean);
    std::shared_ptr<CodeArena::Piece> memory = linker_->link(emit_object(module), function.getName());
    if (!memory) return;
    translation.memory = memory;
    translation.entry.store(reinterpret_cast<regexp::MachineSearch>(memory->executable), std::memory_order_release);
  }

  Listing list_as_llvm(const lowered::Code& lowered, OptimizedCode& code) override {
    llvm::LLVMContext context;
    llvm::Module module("hunch", context);
    prepare(module);
    return list_llvm(hunch::translate({lowered, code, nullptr, true}, module));
  }

  Listing disassemble(const MachineCode& code) override { return hunch::disassemble(code, *machine_); }

 private:
  void prepare(llvm::Module& module) const {
    module.setTargetTriple(machine_->getTargetTriple());
    module.setDataLayout(machine_->createDataLayout());
  }

  // The result is valid until the next call.
  llvm::StringRef emit_object(llvm::Module& module) {
    object_.clear();
    StackMapOwner::forget_functions(*generator_.printer);
    generator_.run(module);
    return {object_.data(), object_.size()};
  }

  std::unique_ptr<llvm::TargetMachine> machine_ = make_target_machine();
  std::unique_ptr<LlvmPasses> passes_ = make_llvm_passes(*machine_);
  llvm::SmallVector<char, 0> object_;
  llvm::raw_svector_ostream stream_{object_};
  NeededPasses generator_;
  std::unique_ptr<Linker> linker_ = make_linker();
};

}  // namespace

std::unique_ptr<ThoroughCompiler> make_thorough_compiler() { return std::make_unique<Compiler>(); }

}  // namespace hunch
