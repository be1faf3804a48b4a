// Uses each part of the installed library once. Its argument is a configuration with a table named
// "classics".
#include <iostream>

#include <sylver/sylver.hpp>

int main(int /*argc*/, char** argv) try {
  const sylver::Position position = sylver::Position::parse("{9,11}");
  for (const sylver::Number move : sylver::solve(position).winning_moves) std::cout << move << ' ';

  const sylver::JobSummary job = sylver::run_job(argv[1]);
  sylver::read_table(job.output, "classics", [](const sylver::TableRow& row) {
    std::cout << std::get<std::string>(row.at("outcome"));
  });
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
