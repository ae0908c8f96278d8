// LLVM does not install the headers that number its instructions and registers, so they are looked up by name.
#include "codegen/x86/encoder.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCFixup.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>

namespace hunch::x86 {
namespace {

struct Form {
  const char* name;
  std::string_view operands;
};

constexpr Form forms[] = {
#define HUNCH_FORM(name, operands) {#name, operands},
    HUNCH_X86_INSTRUCTIONS(HUNCH_FORM)
#undef HUNCH_FORM
};

// By number, and then from 8 to 64 bits.
constexpr const char* first_registers[][4] = {
    {"AL", "AX", "EAX", "RAX"},  {"CL", "CX", "ECX", "RCX"},  {"DL", "DX", "EDX", "RDX"},  {"BL", "BX", "EBX", "RBX"},
    {"SPL", "SP", "ESP", "RSP"}, {"BPL", "BP", "EBP", "RBP"}, {"SIL", "SI", "ESI", "RSI"}, {"DIL", "DI", "EDI", "RDI"}};

const llvm::Target& find_target(const llvm::Triple& triple) {
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  HUNCH_CHECK(target);
  return *target;
}

class McEncoder final : public Encoder {
 public:
  McEncoder() {
    find_opcodes();
    find_registers();
    // LLVM makes an expression for each jump, and keeps it. So each sort of jump is encoded once.
    add_jump(Opcode::JMP_4, {}, plain_jump_);
    for (uint8_t flag = 0; flag < flag_count; flag++) add_jump(Opcode::JCC_4, Flag{flag}, jumps_[flag]);
  }

  // The table has left the cache since the last function, and fetching it in order is much faster than by lookups.
  void prepare() override {
    for (const Known& known : known_) __builtin_prefetch(&known);
  }

  void encode(const MachineInstruction& instruction, Bytes& bytes) override {
    Known& known = known_[hash_of(instruction) % known_.size()];
    if (known.size == 0 || known.instruction != instruction) {
      fresh_.clear();
      encode_afresh(instruction, fresh_);
      known.instruction = instruction;
      known.size = static_cast<uint8_t>(fresh_.size());
      std::ranges::copy(fresh_, known.bytes.begin());
    }
    // Copying all of them takes one step.
    size_t end = bytes.size() + known.size;
    bytes.append(known.bytes.begin(), known.bytes.end());
    bytes.truncate(end);
  }

  void encode_jump(std::optional<Flag> condition, Bytes& bytes) override {
    bytes.append(condition ? jumps_[raw(*condition)] : plain_jump_);
  }

 private:
  // Most instructions have been met before.
  struct Known {
    MachineInstruction instruction{};
    std::array<char, 15> bytes{};
    uint8_t size = 0;
  };

  static size_t hash_of(const MachineInstruction& instruction) {
    constexpr uint64_t multiplier = 0x9E37'79B9'7F4A'7C15;
    uint64_t hash = instruction.number;
    for (uint32_t part :
         {uint32_t{raw(instruction.opcode)}, uint32_t{raw(instruction.first)}, uint32_t{raw(instruction.second)},
          uint32_t{raw(instruction.memory.base)}, static_cast<uint32_t>(instruction.memory.offset)})
      hash = hash * 257 + part;
    return hash * multiplier >> 32;
  }

  void encode_afresh(const MachineInstruction& instruction, Bytes& bytes) {
    scratch_.clear();
    scratch_.setOpcode(opcodes_[raw(instruction.opcode)]);
    for (char operand : forms[raw(instruction.opcode)].operands) add_operand(operand, instruction);
    emitter_->encodeInstruction(scratch_, bytes, fixups_, *processor_);
  }

  using Names = std::array<llvm::MCRegister, lowered::most_registers>;

  void find_opcodes() {
    llvm::StringMap<size_t> wanted;
    for (size_t i = 0; i < std::size(forms); i++) wanted[forms[i].name] = i;
    for (unsigned opcode = 0; opcode < instructions_->getNumOpcodes(); opcode++) {
      llvm::StringRef name = instructions_->getName(opcode);
      // Most are vector instructions, and none of ours is.
      auto found = name.starts_with("V") ? wanted.end() : wanted.find(name);
      if (found != wanted.end()) opcodes_[found->second] = opcode;
    }
    constexpr size_t parts_of_address = 5;
    for (size_t i = 0; i < std::size(forms); i++) {
      size_t count = forms[i].operands.size() + (parts_of_address - 1) * std::ranges::count(forms[i].operands, 'm');
      if (opcodes_[i] == 0 || instructions_->get(opcodes_[i]).getNumOperands() != count) internal_error(forms[i].name);
    }
  }

  void find_registers() {
    llvm::StringMap<llvm::MCRegister> by_name;
    for (unsigned number = 1; number < registers_->getNumRegs(); number++)
      by_name[registers_->getName(number)] = number;
    Names* by_size[] = {&bytes_, &words_, &doublewords_, &whole_};
    static constexpr const char* suffixes[] = {"B", "W", "D", ""};
    for (size_t number = 0; number < integer_register_count; number++) {
      for (size_t size = 0; size < std::size(by_size); size++) {
        (*by_size[size])[number] =
            by_name.at(number < std::size(first_registers) ? first_registers[number][size]
                                                           : "R" + std::to_string(number) + suffixes[size]);
      }
      whole_[raw(xmm(number))] = by_name.at("XMM" + std::to_string(number));
    }
    rip_ = by_name.at("RIP");
  }

  void add_jump(Opcode opcode, std::optional<Flag> condition, Bytes& bytes) {
    llvm::MCInst jump;
    jump.setOpcode(opcodes_[raw(opcode)]);
    jump.addOperand(llvm::MCOperand::createImm(0));
    if (condition) jump.addOperand(llvm::MCOperand::createImm(raw(*condition)));
    emitter_->encodeInstruction(jump, bytes, fixups_, *processor_);
    fixups_.clear();
  }

  void add(llvm::MCRegister each) { scratch_.addOperand(llvm::MCOperand::createReg(each)); }
  void add_number(int64_t number) { scratch_.addOperand(llvm::MCOperand::createImm(number)); }

  void add_memory(const Memory& memory) {
    add(memory.base == Register::None ? rip_ : whole_[raw(memory.base)]);
    add_number(memory.scale);
    add(memory.index == Register::None ? llvm::MCRegister() : whole_[raw(memory.index)]);
    add_number(memory.offset);
    add(llvm::MCRegister());  // No segment.
  }

  void add_operand(char operand, const MachineInstruction& instruction) {
    switch (operand) {
      case 'B': return add(bytes_[raw(instruction.first)]);
      case 'W': return add(words_[raw(instruction.first)]);
      case 'D': return add(doublewords_[raw(instruction.first)]);
      case 'Q':
      case 'X': return add(whole_[raw(instruction.first)]);
      case 'b': return add(bytes_[raw(instruction.second)]);
      case 'd': return add(doublewords_[raw(instruction.second)]);
      case 'q':
      case 'x': return add(whole_[raw(instruction.second)]);
      case 'm': return add_memory(instruction.memory);
      case 'i': return add_number(instruction.number);
      default: unreachable();
    }
  }

  llvm::Triple triple_{"x86_64-unknown-linux-gnu"};
  const llvm::Target& target_ = find_target(triple_);
  std::unique_ptr<llvm::MCRegisterInfo> registers_{target_.createMCRegInfo(triple_)};
  std::unique_ptr<llvm::MCAsmInfo> assembly_{target_.createMCAsmInfo(*registers_, triple_, {})};
  std::unique_ptr<llvm::MCInstrInfo> instructions_{target_.createMCInstrInfo()};
  std::unique_ptr<llvm::MCSubtargetInfo> processor_{target_.createMCSubtargetInfo(triple_, "x86-64-v2", "")};
  llvm::MCContext context_{triple_, assembly_.get(), registers_.get(), processor_.get()};
  std::unique_ptr<llvm::MCCodeEmitter> emitter_{target_.createMCCodeEmitter(*instructions_, context_)};

  std::array<unsigned, std::size(forms)> opcodes_{};
  Names bytes_;
  Names words_;
  Names doublewords_;
  Names whole_;
  llvm::MCRegister rip_;
  Bytes plain_jump_;
  std::array<Bytes, flag_count> jumps_;
  std::array<Known, 1024> known_;
  Bytes fresh_;
  llvm::MCInst scratch_;
  llvm::SmallVector<llvm::MCFixup, 1> fixups_;
};

}  // namespace

std::unique_ptr<Encoder> make_encoder() { return std::make_unique<McEncoder>(); }

}  // namespace hunch::x86
