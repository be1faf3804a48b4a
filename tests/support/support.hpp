#pragma once

#include <filesystem>
#include <map>
#include <ostream>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "sylver/sylver.hpp"

namespace sylver {

using Json = nlohmann::json;
using Numbers = std::vector<Number>;
using Words = std::vector<std::string>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline std::ostream& operator<<(std::ostream& out, const Position& position) {
  return out << position.to_string();
}
inline std::ostream& operator<<(std::ostream& out, Outcome outcome) { return out << to_string(outcome); }
inline std::ostream& operator<<(std::ostream& out, Reason reason) { return out << to_string(reason); }
inline std::ostream& operator<<(std::ostream& out, Limit limit) { return out << to_string(limit); }
std::ostream& operator<<(std::ostream& out, const Verdict& verdict);

inline Position at(std::string_view text) { return Position::parse(text); }
Numbers numbers_in(std::string_view text);

/// The message of the InputError that `action` throws, or "no error".
std::string input_error_of(const std::function<void()>& action);

/// Every numerical semigroup but the naturals, up to a genus.
std::vector<Position> semigroups_to_genus(int genus);

/// RapidCheck with a fixed seed. `property` draws numbers with `draw`, and returns whether it holds.
void check_property(int cases, const std::function<bool()>& property);
Number draw(Number least, Number most);
/// Gives up the current case, which then does not count.
void assume(bool condition);

/// The rows of a file of other people's values; none if it is absent. SYLVER_KNOWN_VALUES names the folder
/// that holds published/ and computed/.
std::vector<std::map<std::string, std::string>> known_values(const std::string& name);

#define SKIP_WITHOUT(rows) \
  if ((rows).empty()) GTEST_SKIP() << "set SYLVER_KNOWN_VALUES to check against whole published tables"

std::string read_file(const std::filesystem::path& path);
std::filesystem::path source_path(const std::string& relative);

struct Finished {
  int status = 0;
  std::string out;
  std::string error;

  std::vector<Json> rows() const;
};

/// Runs the program's commands in this process.
Finished sylver(const Words& words, const std::string& input = "");

/// A test that works in an empty folder of its own.
class InFolder : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  static std::string write(const std::string& name, const std::string& text);
  /// Writes job.toml and runs it into results/job.h5.
  static Finished run(const std::string& configuration, Words flags = {});
  static std::vector<Json> table(const std::string& name, const std::string& file = "results/job.h5");

 private:
  std::filesystem::path earlier_;
  std::filesystem::path folder_;
};

}  // namespace sylver
