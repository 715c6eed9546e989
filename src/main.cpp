#include "cli/program.hpp"

int main(int count, char** words) {
  return mandelscope::run_command_line({words + 1, words + count});
}
