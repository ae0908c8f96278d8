#include "codegen/x86/encoder.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>

namespace hunch::x86 {
namespace {

#define HUNCH_NAME(name, operands) #name,
#define HUNCH_OPERANDS(name, operands) operands,
constexpr const char* opcode_names[] = {HUNCH_X86_INSTRUCTIONS(HUNCH_NAME)};
constexpr std::string_view operands_by_opcode[] = {HUNCH_X86_INSTRUCTIONS(HUNCH_OPERANDS)};
#undef HUNCH_NAME
#undef HUNCH_OPERANDS

// By number, and then from 8 to 64 bits.
constexpr const char* first_registers[][4] = {
    {"AL", "AX", "EAX", "RAX"},  {"CL", "CX", "ECX", "RCX"},  {"DL", "DX", "EDX", "RDX"},  {"BL", "BX", "EBX", "RBX"},
    {"SPL", "SP", "ESP", "RSP"}, {"BPL", "BP", "EBP", "RBP"}, {"SIL", "SI", "ESI", "RSI"}, {"DIL", "DI", "EDI", "RDI"}};

class McEncoder final : public Encoder {
 public:
  McEncoder() {
    check_operands();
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
    for (char operand : operands_by_opcode[raw(instruction.opcode)]) add_operand(operand, instruction);
    target_.encode(scratch_, bytes);
  }

  using Names = std::array<llvm::MCRegister, register_count>;

  void check_operands() const {
    constexpr size_t parts_of_address = 5;
    for (size_t i = 0; i < opcodes_.size(); i++) {
      std::string_view operands = operands_by_opcode[i];
      size_t count = operands.size() + (parts_of_address - 1) * std::ranges::count(operands, 'm');
      if (target_.instructions().get(opcodes_[i]).getNumOperands() != count) internal_error(opcode_names[i]);
    }
  }

  void find_registers() {
    llvm::StringMap<llvm::MCRegister> by_name;
    for (unsigned number = 1; number < target_.registers().getNumRegs(); number++)
      by_name[target_.registers().getName(number)] = number;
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
    target_.encode(jump, bytes);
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

  McTarget target_{"x86_64-unknown-linux-gnu", "x86-64-v2"};
  const std::vector<unsigned> opcodes_ = target_.find_opcodes(opcode_names);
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
};

}  // namespace

std::unique_ptr<Encoder> make_encoder() { return std::make_unique<McEncoder>(); }

}  // namespace hunch::x86
