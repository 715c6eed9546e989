#include "formula/routine/big_machine.hpp"

#include "base/error.hpp"

namespace mandelscope::routine {

BigMachine::BigMachine(const Routine& routine, std::span<const BigFloat> own, long bits)
    : routine_(routine), values_(routine.code.size()) {
  registers_.reserve(routine.code.size());
  for (std::size_t id = 0; id < routine.code.size(); ++id) {
    const Instruction& each = routine.code[id];

    if (each.op == Op::Uniform) {
      registers_.emplace_back(routine.decimals[each.operands[0]], bits);
    } else {
      const bool is_short = each.op <= Op::Input || each.op == Op::Select || gives_truth(each.op);
      registers_.emplace_back(each.value, is_short ? std::numeric_limits<double>::digits : bits);
    }
    values_[id] = &registers_.back();
    if (each.stage == Stage::State) {
      changing_.push_back(id);
    } else if (each.op == Op::Input) {
      values_[id] = &own[each.port().index];
    } else if (each.op > Op::Input) {
      execute(id);
    }
  }
}

void BigMachine::run(std::span<const BigFloat> state) {
  for (const std::size_t id : changing_) {
    if (routine_.code[id].op == Op::Input) {
      values_[id] = &state[routine_.code[id].port().index];
    } else {
      execute(id);
    }
  }
}

void BigMachine::execute(std::size_t id) {
  const Instruction& instruction = routine_.code[id];
  const auto [a_id, b_id, c_id] = instruction.operands;
  mpfr_ptr to = registers_[id].get();
  mpfr_srcptr a = values_[a_id]->get();
  mpfr_srcptr b = values_[b_id]->get();
  const auto truth = [&](bool holds) { mpfr_set_ui(to, holds ? 1 : 0, MPFR_RNDN); };
  // An angle so large has lost its direction, and reducing it could take hours.
  const auto is_lost = [&] { return mpfr_regular_p(a) && mpfr_get_exp(a) > mpfr_get_prec(to); };
  // clang-format off
  switch (instruction.op) {
    case Op::Negate: mpfr_neg(to, a, MPFR_RNDN); break;
    case Op::Abs: mpfr_abs(to, a, MPFR_RNDN); break;
    case Op::Floor: mpfr_floor(to, a); break;
    case Op::Sqrt: mpfr_sqrt(to, a, MPFR_RNDN); break;
    case Op::Exp: mpfr_exp(to, a, MPFR_RNDN); break;
    case Op::Log: mpfr_log(to, a, MPFR_RNDN); break;
    case Op::Sin: is_lost() ? truth(false) : void(mpfr_sin(to, a, MPFR_RNDN)); break;
    case Op::Cos: is_lost() ? truth(true) : void(mpfr_cos(to, a, MPFR_RNDN)); break;
    case Op::Sinh: mpfr_sinh(to, a, MPFR_RNDN); break;
    case Op::Add: mpfr_add(to, a, b, MPFR_RNDN); break;
    case Op::Subtract: mpfr_sub(to, a, b, MPFR_RNDN); break;
    case Op::Multiply: mpfr_mul(to, a, b, MPFR_RNDN); break;
    case Op::Divide: mpfr_div(to, a, b, MPFR_RNDN); break;
    case Op::Min: mpfr_min(to, a, b, MPFR_RNDN); break;
    case Op::Max: mpfr_max(to, a, b, MPFR_RNDN); break;
    case Op::CopySign: mpfr_copysign(to, a, b, MPFR_RNDN); break;
    case Op::Atan2: mpfr_atan2(to, a, b, MPFR_RNDN); break;
    case Op::Less: truth(mpfr_less_p(a, b) != 0); break;
    case Op::AtMost: truth(mpfr_lessequal_p(a, b) != 0); break;
    case Op::Equal: truth(mpfr_equal_p(a, b) != 0); break;
    case Op::Not: truth(mpfr_zero_p(a)); break;
    case Op::And: truth(!mpfr_zero_p(a) && !mpfr_zero_p(b)); break;
    case Op::Or: truth(!mpfr_zero_p(a) || !mpfr_zero_p(b)); break;
    case Op::Select: values_[id] = values_[mpfr_zero_p(a) ? c_id : b_id]; break;
    default: throw std::logic_error("big numbers have no such operation");
  }
  // clang-format on
}

}  // namespace mandelscope::routine
