#include "formula/routine/native_code.hpp"

#if defined(__x86_64__) && defined(MANDELSCOPE_HAS_ASMJIT)
#include <asmjit/x86.h>
#endif
#ifdef __x86_64__
#include <pmmintrin.h>
#endif

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>

#include "formula/routine/interleave.hpp"

namespace mandelscope::routine {

#ifdef __x86_64__
FlushedDenormals::FlushedDenormals() : before_(_mm_getcsr()) {
  _mm_setcsr(before_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
}

FlushedDenormals::~FlushedDenormals() {
  _mm_setcsr(before_);
}
#else
FlushedDenormals::FlushedDenormals() = default;
FlushedDenormals::~FlushedDenormals() = default;
#endif

#if defined(__x86_64__) && defined(MANDELSCOPE_HAS_ASMJIT)
namespace {

namespace x86 = asmjit::x86;
namespace Inst = x86::Inst;

// The code keeps to one calling convention on every system. The type is no template, since g++ would drop the
// attribute from one, and call it in the way of Windows there.
using NativeFunction = void(__attribute__((sysv_abi)) *)(const void* banks, std::size_t bytes, Flags* flags,
                                                         void* scratch, const void* constants);

// Writes a loop that takes one vector of lanes at a time, or the few of an interleaved routine, from the last
// to the first. What all lanes share is computed before it. A truth is a vector of all ones or all zeros.
template <typename T>
class VectorWriter {
 public:
  VectorWriter(const Routine& routine, bool is_512, int vectors, x86::Assembler& out)
      : routine_(routine),
        code_(routine.code),
        is_512_(is_512),
        vector_bytes_(is_512 ? 64 : 32),
        vectors_(vectors),
        out_(out),
        values_(code_.size()),
        holders_((is_512 ? 32 : 16) - 1, kFree) {}

  void write() {
    constexpr std::array kSaved{x86::rbx, x86::r12, x86::r13, x86::r14, x86::r15};
    for (const x86::Gp& each : kSaved) out_.push(each);
    out_.mov(kConstants, x86::r8);
    for (std::size_t bank = 0; bank < kRowBases.size(); ++bank)
      out_.mov(kRowBases[bank], x86::ptr(kBanks, static_cast<int>(bank * sizeof(void*))));
    write_shared();
    write_loop();
    out_.vzeroupper();
    for (auto each = kSaved.rbegin(); each != kSaved.rend(); ++each) out_.pop(*each);
    out_.ret();
  }

  std::size_t scratch_bytes() const { return slots_ * vector_bytes_; }
  // Each fills a vector.
  const std::vector<BitsOf<T>>& constants() const { return constants_; }

 private:
  static constexpr bool kIsDouble = sizeof(T) == sizeof(double);
  static constexpr int kFree = -1;
  static constexpr x86::Gp kBanks = x86::rdi, kOffset = x86::rsi, kFlags = x86::rdx, kScratch = x86::rcx,
                           kConstants = x86::rbx;
  // In the order of Banks: state, next, own, result.
  static constexpr std::array kRowBases{x86::r8, x86::r9, x86::r10, x86::r11};
  // The first flags are gathered in registers, and the others in memory.
  static constexpr std::array kFlagRegisters{x86::r12, x86::r13, x86::r14, x86::r15};

  struct Value {
    int held_in = kFree;
    std::optional<x86::Mem> home;
    bool owns_slot = false;  // whether its home is a slot of the scratch that is free after its last use
    std::deque<int> uses;
  };

  static asmjit::InstId pick(asmjit::InstId of_floats, asmjit::InstId of_doubles) {
    return kIsDouble ? of_doubles : of_floats;
  }
  x86::Vec vector(int index) const { return is_512_ ? x86::Vec(x86::zmm(index)) : x86::Vec(x86::ymm(index)); }
  x86::Vec spare() const { return vector(static_cast<int>(holders_.size())); }

  x86::Mem constant_bits(BitsOf<T> bits) {
    const auto [place, is_new] = constant_places_.try_emplace(bits, constants_.size());
    if (is_new) constants_.push_back(bits);
    return x86::ptr(kConstants, static_cast<int>(place->second * vector_bytes_));
  }
  x86::Mem constant(double value) { return constant_bits(std::bit_cast<BitsOf<T>>(static_cast<T>(value))); }

  x86::Mem row(Port port, bool is_written) const {
    const int base = port.bank == Bank::State ? (is_written ? 1 : 0) : static_cast<int>(port.bank) + 1;
    return x86::ptr(kRowBases[base], kOffset, 0,
                    static_cast<int>(port.index % kNextVector * sizeof(Row<T>) +
                                     port.index / kNextVector * vector_bytes_));
  }

  bool is_shared(int id) const { return code_[id].stage <= Stage::Shared; }

  void write_shared() {
    std::vector<bool> is_for_loop(code_.size());
    for (const Output& output : routine_.outputs) is_for_loop[output.instruction] = true;
    for (int id = 0; id < std::ssize(code_); ++id) {
      for (const int operand : code_[id].reads()) {
        if (is_shared(id)) values_[operand].uses.push_back(id);
        if (!is_shared(id)) is_for_loop[operand] = true;
      }
    }
    for (int id = 0; id < std::ssize(code_); ++id) {
      if (code_[id].op < Op::Input) values_[id].home = constant(code_[id].value);
      if (!is_shared(id) || code_[id].op < Op::Input) continue;
      code_[id].op == Op::Input ? broadcast(id) : compute(id);
      if (is_for_loop[id]) give_home(id);
      values_[id].owns_slot = false;
      release(id, id);
    }
  }

  void broadcast(int id) {
    const Port port = code_[id].port();
    const int bank = static_cast<int>(port.bank) - static_cast<int>(Bank::View);
    out_.mov(x86::rax, x86::ptr(kBanks, static_cast<int>(offsetof(Banks<T>, shared) + bank * sizeof(void*))));
    const x86::Mem word = x86::qword_ptr(x86::rax, static_cast<int>(port.index * sizeof(double)));
    const x86::Vec to = take_register(id);
    if (kIsDouble) {
      out_.emit(Inst::kIdVbroadcastsd, to, word);
    } else {
      out_.emit(Inst::kIdVmovsd, to.xmm(), word);
      out_.emit(Inst::kIdVcvtsd2ss, to.xmm(), to.xmm(), to.xmm());
      out_.emit(Inst::kIdVbroadcastss, to, to.xmm());
    }
  }

  void write_loop() {
    // An output is stored as soon as its value is there.
    std::multimap<int, Port> stores;
    for (const Output& output : routine_.outputs) {
      stores.emplace(output.instruction, output.port);
      if (output.port.bank == Bank::Flag) out_.emit(Inst::kIdMov, flag(output.port.index), 0);
    }
    for (int id = 0; id < std::ssize(code_); ++id) {
      if (!is_shared(id)) {
        for (const int operand : code_[id].reads()) values_[operand].uses.push_back(id);
        if (code_[id].op == Op::Input) values_[id].home = row(code_[id].port(), false);
        if (code_[id].op == Op::Input) inputs_[code_[id].port()] = id;
      }
      if (stores.contains(id)) values_[id].uses.push_back(id);
    }
    const asmjit::Label top = out_.newLabel();
    out_.bind(top);
    out_.sub(kOffset, vectors_ * vector_bytes_);
    for (int id = 0; id < std::ssize(code_); ++id) {
      if (is_512_ && !is_shared(id) && is_comparison(code_[id].op) && values_[id].uses.size() == 1 &&
          stores.count(id) == 1) {
        compare_into_flag(id, stores.find(id)->second);
        continue;
      }
      if (!is_shared(id) && code_[id].op != Op::Input) compute(id);
      for (auto [each, end] = stores.equal_range(id); each != end; ++each) store(each->second, id);
      release(id, id);
    }
    out_.test(kOffset, kOffset);
    out_.jnz(top);
    for (const Output& output : routine_.outputs) {
      if (output.port.bank == Bank::Flag && output.port.index < std::ssize(kFlagRegisters))
        out_.mov(flag_in_memory(output.port.index), kFlagRegisters[output.port.index]);
    }
  }

  static x86::Mem flag_in_memory(int index) {
    return x86::qword_ptr(kFlags, static_cast<int>(index * sizeof(std::uint64_t)));
  }
  static asmjit::Operand flag(int index) {
    if (index < std::ssize(kFlagRegisters)) return kFlagRegisters[index];
    return flag_in_memory(index);
  }

  void store(Port port, int id) {
    // The word may be an input that is still to be read.
    if (const auto input = inputs_.find(port);
        input != inputs_.end() && !values_[input->second].uses.empty()) {
      in_register(input->second);
      values_[input->second].home.reset();
    }
    const x86::Vec value = in_register(id);
    if (port.bank != Bank::Flag) {
      out_.emit(Inst::kIdVmovups, row(port, true), value);
      return;
    }
    if (is_512_) {
      out_.emit(pick(Inst::kIdVpmovd2m, Inst::kIdVpmovq2m), x86::k1, value);
      out_.emit(Inst::kIdKmovw, x86::eax, x86::k1);
    } else {
      out_.emit(pick(Inst::kIdVmovmskps, Inst::kIdVmovmskpd), x86::eax, value);
    }
    add_to_flag(port);
  }

  // A comparison that only a flag takes stays in a mask register.
  void compare_into_flag(int id, Port port) {
    const x86::Vec a = in_register(code_[id].operands[0]);
    const x86::Vec b = in_register(code_[id].operands[1]);
    out_.emit(pick(Inst::kIdVcmpps, Inst::kIdVcmppd), x86::k1, a, b, predicate_of(code_[id].op));
    out_.emit(Inst::kIdKmovw, x86::eax, x86::k1);
    for (const int operand : code_[id].reads()) release(operand, id);
    add_to_flag(port);
  }

  // The bits of rax.
  void add_to_flag(Port port) {
    out_.emit(Inst::kIdShl, flag(port.index), static_cast<int>(vector_bytes_ / sizeof(T)));
    out_.emit(Inst::kIdOr, flag(port.index), x86::rax);
  }

  void give_home(int id) {
    Value& value = values_[id];
    if (value.home) return;
    if (free_slots_.empty())
      free_slots_.push_back(x86::ptr(kScratch, static_cast<int>(slots_++ * vector_bytes_)));
    value.home = free_slots_.back();
    value.owns_slot = true;
    free_slots_.pop_back();
    out_.emit(Inst::kIdVmovups, *value.home, vector(value.held_in));
  }

  // A free register, or else that of the value which is needed last.
  x86::Vec take_register(int id) {
    auto holder = std::ranges::find(holders_, kFree);
    if (holder == holders_.end()) {
      holder = std::ranges::max_element(holders_, {}, [&](int held) { return values_[held].uses.front(); });
      give_home(*holder);
      values_[*holder].held_in = kFree;
    }
    *holder = id;
    return vector(values_[id].held_in = static_cast<int>(holder - holders_.begin()));
  }

  x86::Vec in_register(int id) {
    if (values_[id].held_in == kFree) out_.emit(Inst::kIdVmovups, take_register(id), *values_[id].home);
    return vector(values_[id].held_in);
  }

  // After its uses up to that instruction.
  void release(int id, int user) {
    Value& value = values_[id];
    while (!value.uses.empty() && value.uses.front() <= user) value.uses.pop_front();
    if (!value.uses.empty()) return;
    if (value.held_in != kFree) holders_[std::exchange(value.held_in, kFree)] = kFree;
    if (std::exchange(value.owns_slot, false)) free_slots_.push_back(*value.home);
  }

  void compute(int id) {
    const Instruction& instruction = code_[id];
    std::array<x86::Vec, 3> from;
    std::ranges::transform(instruction.reads(), from.begin(),
                           [&](int operand) { return in_register(operand); });
    const bool adds_to_last =
        instruction.op >= Op::MulAdd && values_[instruction.operands[2]].uses.back() == id;
    for (const int operand : instruction.reads()) release(operand, id);
    // A fused product overwrites one of its operands.
    if (adds_to_last) holders_[values_[id].held_in = static_cast<int>(from[2].id())] = id;
    emit(instruction.op, adds_to_last ? from[2] : take_register(id), from[0], from[1], from[2]);
  }

  void emit(Op op, x86::Vec to, x86::Vec a, x86::Vec b, const x86::Vec& c) {
    constexpr BitsOf<T> kSign = BitsOf<T>{1} << (8 * sizeof(T) - 1);
    // Added to a whole number below it, this leaves that number in its lowest bits.
    constexpr double kShifter = BitsOf<T>{1} << kFractionBits<T>;
    constexpr int kRoundDown = 9;
    const auto add = pick(Inst::kIdVaddps, Inst::kIdVaddpd),
               subtract = pick(Inst::kIdVsubps, Inst::kIdVsubpd),
               least = pick(Inst::kIdVminps, Inst::kIdVminpd), most = pick(Inst::kIdVmaxps, Inst::kIdVmaxpd);
    // clang-format off
    switch (op) {
      case Op::Negate: out_.emit(Inst::kIdVxorps, to, a, constant_bits(kSign)); break;
      case Op::Not: out_.emit(Inst::kIdVxorps, to, a, constant_bits(~BitsOf<T>{0})); break;
      case Op::Abs: out_.emit(Inst::kIdVandps, to, a, constant_bits(~kSign)); break;
      case Op::Sqrt: out_.emit(pick(Inst::kIdVsqrtps, Inst::kIdVsqrtpd), to, a); break;
      case Op::Add: out_.emit(add, to, a, b); break;
      case Op::Subtract: out_.emit(subtract, to, a, b); break;
      case Op::Multiply: out_.emit(pick(Inst::kIdVmulps, Inst::kIdVmulpd), to, a, b); break;
      case Op::Divide: out_.emit(pick(Inst::kIdVdivps, Inst::kIdVdivpd), to, a, b); break;
      case Op::Min: out_.emit(least, to, a, b); break;
      case Op::Max: out_.emit(most, to, a, b); break;
      case Op::And: out_.emit(Inst::kIdVandps, to, a, b); break;
      case Op::Or: out_.emit(Inst::kIdVorps, to, a, b); break;
      case Op::Less: case Op::AtMost: case Op::Equal: compare(to, a, b, predicate_of(op)); break;
      case Op::Select: choose(to, a, b, c); break;
      // clang-format on
      case Op::Floor:
        out_.emit(is_512_ ? pick(Inst::kIdVrndscaleps, Inst::kIdVrndscalepd)
                          : pick(Inst::kIdVroundps, Inst::kIdVroundpd),
                  to, a, kRoundDown);
        break;
      case Op::ExponentOf:
        out_.emit(Inst::kIdVandps, to, a, constant_bits(~kSign));
        out_.emit(pick(Inst::kIdVpsrld, Inst::kIdVpsrlq), to, to, kFractionBits<T>);
        out_.emit(Inst::kIdVorps, to, to, constant(kShifter));
        out_.emit(subtract, to, to, constant(kShifter + kExponentBias<T>));
        break;
      case Op::PowerOfTwo:
        out_.emit(most, to, a, constant(-kExponentBias<T>));
        out_.emit(least, to, to, constant(kExponentBias<T>));
        out_.emit(add, to, to, constant(kShifter + kExponentBias<T>));
        out_.emit(pick(Inst::kIdVpslld, Inst::kIdVpsllq), to, to, kFractionBits<T>);
        break;
      case Op::CopySign:
        out_.emit(Inst::kIdVandps, spare(), b, constant_bits(kSign));
        out_.emit(Inst::kIdVandps, to, a, constant_bits(~kSign));
        out_.emit(Inst::kIdVorps, to, to, spare());
        break;
      case Op::MulAdd:
        return fuse(to, a, b, c, pick(Inst::kIdVfmadd231ps, Inst::kIdVfmadd231pd),
                    pick(Inst::kIdVfmadd213ps, Inst::kIdVfmadd213pd));
      case Op::NegMulAdd:
      case Op::Reduce:
        return fuse(to, a, b, c, pick(Inst::kIdVfnmadd231ps, Inst::kIdVfnmadd231pd),
                    pick(Inst::kIdVfnmadd213ps, Inst::kIdVfnmadd213pd));
      default:
        throw std::logic_error("vectors have no such operation");
    }
  }

  static bool is_comparison(Op op) { return op >= Op::Less && op <= Op::Equal; }
  static int predicate_of(Op op) {
    constexpr int kEqual = 0, kLess = 17, kAtMost = 18;
    return op == Op::Less ? kLess : op == Op::AtMost ? kAtMost : kEqual;
  }

  void compare(x86::Vec to, x86::Vec a, x86::Vec b, int predicate) {
    const asmjit::InstId instruction = pick(Inst::kIdVcmpps, Inst::kIdVcmppd);
    if (is_512_) {
      out_.emit(instruction, x86::k1, a, b, predicate);
      out_.emit(pick(Inst::kIdVpmovm2d, Inst::kIdVpmovm2q), to, x86::k1);
    } else {
      out_.emit(instruction, to, a, b, predicate);
    }
  }

  void choose(x86::Vec to, x86::Vec condition, x86::Vec a, x86::Vec b) {
    // The truth tables of the choice, by which operand the result overwrites.
    constexpr int kOverCondition = 0xca, kOverTrue = 0xe2, kOverFalse = 0xb8;
    if (!is_512_) {
      out_.emit(pick(Inst::kIdVblendvps, Inst::kIdVblendvpd), to, b, a, condition);
    } else if (to == a) {
      out_.emit(Inst::kIdVpternlogd, to, condition, b, kOverTrue);
    } else if (to == b) {
      out_.emit(Inst::kIdVpternlogd, to, condition, a, kOverFalse);
    } else {
      if (to != condition) out_.emit(Inst::kIdVmovaps, to, condition);
      out_.emit(Inst::kIdVpternlogd, to, a, b, kOverCondition);
    }
  }

  void fuse(x86::Vec to, x86::Vec a, x86::Vec b, x86::Vec c, asmjit::InstId over_term,
            asmjit::InstId over_factor) {
    if (to != c && (to == a || to == b)) {
      out_.emit(over_factor, to, to == a ? b : a, c);
      return;
    }
    if (to != c) out_.emit(Inst::kIdVmovaps, to, c);
    out_.emit(over_term, to, a, b);
  }

  const Routine& routine_;
  const std::vector<Instruction>& code_;
  bool is_512_;
  std::size_t vector_bytes_;
  int vectors_;
  x86::Assembler& out_;
  std::vector<Value> values_;
  std::vector<int> holders_;  // the value in each register. One more register is spare
  std::map<Port, int> inputs_;
  std::size_t slots_ = 0;
  std::vector<x86::Mem> free_slots_;
  std::vector<BitsOf<T>> constants_;
  std::map<BitsOf<T>, std::size_t> constant_places_;
};

// AsmJit refuses only an instruction that is written wrongly here.
struct ErrorThrower final : asmjit::ErrorHandler {
  void handleError(asmjit::Error /*error*/, const char* message, asmjit::BaseEmitter* /*origin*/) override {
    throw std::logic_error(message);
  }
};

template <typename T>
class NativeMachine final : public LaneMachine<T> {
 public:
  NativeMachine(const Routine& routine, bool is_512) : vector_lanes_((is_512 ? 64 : 32) / sizeof(T)) {
    ErrorThrower errors;
    asmjit::CodeHolder code;
    code.init(runtime_.environment());
    code.setErrorHandler(&errors);
    x86::Assembler out(&code);
    const int vectors = vectors_to_interleave(routine);
    const Routine written = interleaved(routine, vectors);
    turn_lanes_ = vectors * vector_lanes_;
    VectorWriter<T> writer(written, is_512, vectors, out);
    writer.write();
    scratch_rows_ = writer.scratch_bytes() / sizeof(Row<T>) + 1;
    constants_.resize(writer.constants().size() * vector_lanes_ / kLanes + 1);
    for (std::size_t lane = 0; lane < writer.constants().size() * vector_lanes_; ++lane)
      constants_[lane / kLanes][lane % kLanes] = writer.constants()[lane / vector_lanes_];
    runtime_.add(&function_, &code);
  }

  bool is_runnable() const { return function_ != nullptr; }
  std::size_t scratch_rows() const override { return scratch_rows_; }

  void run(const Banks<T>& banks, std::size_t lanes, Flags& flags, Row<T>* scratch) const override {
    if (lanes > 0)
      function_(&banks, ((lanes + turn_lanes_ - 1) & -turn_lanes_) * sizeof(T), &flags, scratch,
                constants_.data());
  }

 private:
  asmjit::JitRuntime runtime_;  // owns the code
  NativeFunction function_ = nullptr;
  std::size_t vector_lanes_;
  std::size_t turn_lanes_ = 0;  // of one turn of the loop
  std::size_t scratch_rows_ = 0;
  std::vector<Row<BitsOf<T>>> constants_;
};

}  // namespace

InstructionSet best_instruction_set() {
  if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) return InstructionSet::Avx512;
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? InstructionSet::Avx2
                                                                         : InstructionSet::Portable;
}

template <typename T>
std::unique_ptr<const LaneMachine<T>> compile_natively(const Routine& routine, InstructionSet set) {
  auto machine = std::make_unique<NativeMachine<T>>(routine, set == InstructionSet::Avx512);
  return machine->is_runnable() ? std::move(machine) : nullptr;
}

#else

InstructionSet best_instruction_set() {
  return InstructionSet::Portable;
}

template <typename T>
std::unique_ptr<const LaneMachine<T>> compile_natively(const Routine& /*routine*/, InstructionSet /*set*/) {
  return nullptr;
}

#endif

template std::unique_ptr<const LaneMachine<float>> compile_natively(const Routine&, InstructionSet);
template std::unique_ptr<const LaneMachine<double>> compile_natively(const Routine&, InstructionSet);

}  // namespace mandelscope::routine
