#pragma once

#include <map>
#include <string>
#include <string_view>

#include "formula/routine/builder.hpp"

namespace mandelscope::routine {

// Writes routines as functions that are valid GLSL and OpenCL C, for the kernels of shaders/formula. Each
// takes a Lane, which holds a sample's words, and gives it back. Nothing that a user typed comes through:
// every name is a number of ours.
class KernelWriter {
 public:
  explicit KernelWriter(NumberType type) : type_(type) {}

  // `Lane NAME(LAUNCH_PARAMETERS, Lane lane, uint ahead, uint skip)`, where the last two are the elements of
  // the table at which those banks start.
  void add(std::string_view name, const Routine& routine);
  // The body of such a function, without its return.
  std::string statements(const Routine& routine);
  // Gives Lane that many words of a bank, even if no routine writes them.
  void reserve(Bank bank, int words);

  // Lane, and then the functions.
  std::string text() const;
  // What the functions expect in the buffer `uniforms`.
  const std::vector<double>& uniforms() const { return uniforms_; }

  // The port's name as a member of Lane.
  static std::string name_of(Port port);

 private:
  std::string literal(double value) const;
  std::string expression(const Routine& routine, const Instruction& instruction);

  NumberType type_;
  std::map<Bank, int> words_;
  std::string functions_;
  std::vector<double> uniforms_;
};

}  // namespace mandelscope::routine
