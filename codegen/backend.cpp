// The steps from a graph to linked machine code, at either effort.
#include "codegen/backend.h"

#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include "codegen/lowering/lower.h"
#include "codegen/machine/linker.h"
#include "codegen/machine/listings.h"
#include "codegen/machine/llvm_passes.h"
#include "codegen/machine/register_exits.h"
#include "codegen/regexp/lower.h"

// Both are null unless the program is linked with deferred_constructors.ld.
extern "C" [[gnu::weak, gnu::visibility("hidden")]] void (*const llvm_constructors_start[])();
extern "C" [[gnu::weak, gnu::visibility("hidden")]] void (*const llvm_constructors_end[])();

namespace hunch {
namespace {

struct LinkedCode final : MachineCode {
  std::unique_ptr<CodeArena::Piece> memory;
  std::unique_ptr<RegisterExits> exits;
};

// Leaves out passes that walk all of a function only to find nothing to do.
struct NeededPasses final : llvm::legacy::PassManager {
  explicit NeededPasses(Effort effort) : effort(effort) {}

  void add(llvm::Pass* pass) override {
    // Line tables, which the sampler needs, would switch the first three on.
    static constexpr llvm::StringLiteral never[] = {"livedebugvalues",    "removeredundantdebugvalues",
                                                    "cfi-instr-inserter", "stackmap-liveness",
                                                    "expand-ir-insts",    "atomic-expand"};
    static constexpr llvm::StringLiteral for_vectors[] = {"pre-isel-intrinsic-lowering", "expand-reductions",
                                                          "scalarize-masked-mem-intrin"};
    const llvm::PassInfo* info = llvm::Pass::lookupPassInfo(pass->getPassID());
    llvm::StringRef name = info ? info->getPassArgument() : "";
    if (llvm::is_contained(never, name) || (effort == Effort::Quick && llvm::is_contained(for_vectors, name))) {
      delete pass;
    } else {
      PassManager::add(pass);
    }
  }

  const Effort effort;
};

// The register allocator takes time that is quadratic in the operands of a patchpoint.
bool has_crowded_exits(const ir::Graph& graph) {
  constexpr size_t most_registers = 100;
  return graph.most_saved_registers > most_registers;
}

// LLVM's code generator for one effort. Setting it up costs more than compiling a small function, so it is kept.
class CodeGenerator {
 public:
  explicit CodeGenerator(Effort effort) : passes_(effort) {
    auto builder = llvm::cantFail(llvm::orc::JITTargetMachineBuilder::detectHost());
    builder.setCodeModel(llvm::CodeModel::Small).setRelocationModel(llvm::Reloc::PIC_);
    builder.setCodeGenOptLevel(effort == Effort::Quick ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Less);
    // The fast instruction selector gives up on more with AVX-512.
    if (effort == Effort::Quick) builder.getFeatures().AddFeature("avx512f", false);
    machine = llvm::cantFail(builder.createTargetMachine());
    llvm::MCContext* context = nullptr;
    HUNCH_CHECK(!machine->addPassesToEmitMC(passes_, context, stream_));
  }

  void prepare(llvm::Module& module) const {
    module.setTargetTriple(machine->getTargetTriple());
    module.setDataLayout(machine->createDataLayout());
  }

  // The result is valid until the next call.
  llvm::StringRef emit_object(llvm::Module& module) {
    object_.clear();
    passes_.run(module);
    return {object_.data(), object_.size()};
  }

  std::unique_ptr<llvm::TargetMachine> machine;

 private:
  llvm::SmallVector<char, 0> object_;
  llvm::raw_svector_ostream stream_{object_};
  NeededPasses passes_;
};

class LlvmBackend final : public Backend {
 public:
  void compile(const ir::Graph& graph, const CodegenOptions& options) override {
    OptimizedCode& code = graph.code;
    CodeGenerator* generator = &generator_for(code.effort);
    llvm::LLVMContext context;
    context.setDiscardValueNames(!options.llvm);
    llvm::Module module("hunch", context);
    generator->prepare(module);

    // The quick back end runs out of registers at a patchpoint.
    auto linked = std::make_unique<LinkedCode>();
    if (code.effort == Effort::Thorough && !has_crowded_exits(graph))
      linked->exits = std::make_unique<RegisterExits>(code);
    llvm::Function& function = lower(graph, options, linked->exits.get(), module);
    if (options.verifies_module) HUNCH_CHECK(!llvm::verifyModule(module, &llvm::errs()));
    if (code.effort == Effort::Thorough) {
      passes().run(function, std::ranges::any_of(graph.loops, &ir::Loop::is_counted) ? LlvmPipeline::Vectorizing
                                                                                     : LlvmPipeline::Lean);
    }
    if (options.llvm) *options.llvm = list_llvm(function);

    llvm::StringRef object = generator->emit_object(module);
    linked->memory = linker_->link(object, function.getName());
    if (!linked->memory) return;
    linked->entry = reinterpret_cast<Entry>(linked->memory->executable);
    read_tables(object, function.getSubprogram() != nullptr, *linked);
    if (options.assembly) *options.assembly = disassemble(*linked, *generator->machine);
    code.machine_code = std::move(linked);
  }

  void translate(regexp::Translation& translation) override {
    CodeGenerator& generator = generator_for(Effort::Thorough);
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    llvm::Module module("hunch", context);
    generator.prepare(module);
    llvm::Function& function = regexp::lower(translation, module);
    passes().run(function, LlvmPipeline::Lean);
    std::shared_ptr<CodeArena::Piece> memory = linker_->link(generator.emit_object(module), function.getName());
    if (!memory) return;
    translation.memory = memory;
    translation.entry.store(reinterpret_cast<regexp::MachineSearch>(memory->executable), std::memory_order_release);
  }

 private:
  CodeGenerator& generator_for(Effort effort) {
    std::optional<CodeGenerator>& generator = generators_[raw(effort)];
    return generator ? *generator : generator.emplace(effort);
  }

  LlvmPasses& passes() {
    if (!passes_) passes_ = make_llvm_passes(*generator_for(Effort::Thorough).machine);
    return *passes_;
  }

  static void read_tables(llvm::StringRef bytes, bool has_line_table, LinkedCode& linked) {
    auto object = llvm::cantFail(llvm::object::ObjectFile::createELFObjectFile({bytes, ""}));
    for (const llvm::object::SectionRef& section : object->sections()) {
      if (section.isText()) linked.size += section.getSize();
      if (llvm::cantFail(section.getName()) != ".llvm_stackmaps") continue;
      llvm::StringRef contents = llvm::cantFail(section.getContents());
      linked.exits->read_stack_map({contents.bytes_begin(), contents.size()});
    }
    if (has_line_table) linked.positions = read_positions(*object);
  }

  std::optional<CodeGenerator> generators_[2];  // By Effort.
  std::unique_ptr<LlvmPasses> passes_;
  std::unique_ptr<Linker> linker_ = make_linker();
};

}  // namespace

std::unique_ptr<Backend> make_llvm_backend() {
  static std::once_flag is_registered;
  std::call_once(is_registered, [] {
    for (auto* construct : std::span(llvm_constructors_start, llvm_constructors_end)) construct();
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetDisassembler();
  });
  return std::make_unique<LlvmBackend>();
}

}  // namespace hunch
