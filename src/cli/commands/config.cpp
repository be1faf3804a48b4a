#include <ostream>

#include "cli/command.hpp"
#include "sylver/result_file.hpp"

namespace sylver {
namespace {

ExitStatus show_configuration(const Arguments& arguments, const Console& console) {
  arguments.expect_operands({"RESULT"});
  console.out << stored_configuration(arguments.operands.front());
  return ExitStatus::finished;
}

}  // namespace

Command config_command() {
  return {"config",
          "RESULT",
          "Print the configuration that made a result file, so that it can be made again",
          {},
          {"sylver config results/tour.h5"},
          show_configuration};
}

}  // namespace sylver
