#pragma once

#include <string_view>

#include "formula/syntax/syntax_error.hpp"
#include "formula/syntax/tree.hpp"

namespace mandelscope::syntax {

// These bound the time that a kernel takes to compile, and a pass to run.
inline constexpr std::size_t kMaxTextBytes = 32768;
inline constexpr int kMaxTerms = 4000;  // numbers, names and operators
inline constexpr int kMaxCalls = 200;   // powers and calls, but for those as cheap as sqr
inline constexpr int kMaxNesting = 64;  // of brackets, signs, assignments, ifs and elseifs

// Whole powers up to this are multiplied out, which is faster and exact.
inline constexpr int kMaxWholePower = 1024;

// Fractint's formula language: a body, or one entry of a .frm file. Throws SyntaxError.
Tree parse(std::string_view text);
// The same, but 2z, i, re, im and pow have their mathematical meaning. `slip` gets a sentence if something is
// likely to be one.
Tree parse_extended(std::string_view text, std::string& slip);

// A kernel has a copy of a term for each step that it unrolls, so these are lower.
inline constexpr std::size_t kMaxTermBytes = 1024;
inline constexpr int kMaxTermCalls = 12;

// The term of an orbit's statistic: statements that read only z, u, c, p1 to p3, pi, e and what they assign.
// They are the tree's loop. Throws SyntaxError.
Tree parse_term(std::string_view text);
// The variables of a term that follow the predefined ones.
enum TermVariable { kTermU = kPredefinedCount, kTermC };

}  // namespace mandelscope::syntax
