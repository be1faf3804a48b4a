#include "support/support.hpp"

#include <fstream>
#include <sstream>

#include <rapidcheck.h>

#include "base/text/strings.hpp"
#include "cli/command.hpp"
#include "print/words/verdicts.hpp"
#include "semigroup/enumeration.hpp"

// HDF5 leaks a little when it meets a damaged file.
extern "C" const char* __lsan_default_suppressions() { return "leak:libhdf5"; }

namespace sylver {

std::ostream& operator<<(std::ostream& out, const Verdict& verdict) {
  return out << json_of({}, verdict, {});
}

Numbers numbers_in(std::string_view text) {
  Numbers numbers;
  for (const std::string& part : split(text, ',')) {
    if (!part.empty()) numbers.push_back(std::stoll(part));
  }
  return numbers;
}

std::string input_error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

std::vector<Position> semigroups_to_genus(int genus) {
  std::vector<Position> positions;
  for (int value = 1; value <= genus; ++value) {
    for_each_semigroup({{}, genus, 2 * genus}, Invariant::genus, value,
                       [&](const Gaps& gaps) { positions.push_back(position_of(gaps)); });
  }
  return positions;
}

void check_property(int cases, const std::function<bool()>& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1884;
  parameters.maxSuccess = cases;
  parameters.maxDiscardRatio = 200;
  const rc::detail::TestResult result =
      rc::detail::checkTestable([&] { return property(); }, rc::detail::TestMetadata(), parameters);
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  FAIL() << message.str();
}

Number draw(Number least, Number most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

void assume(bool condition) { RC_PRE(condition); }

std::vector<std::map<std::string, std::string>> known_values(const std::string& name) {
  const char* folder = std::getenv("SYLVER_KNOWN_VALUES");
  std::ifstream file(std::filesystem::path(folder != nullptr ? folder : "") / name);
  std::vector<std::map<std::string, std::string>> rows;
  Words header;
  for (std::string line; std::getline(file, line);) {
    Words cells = split(line, '\t');
    if (header.empty()) {
      header = cells;
      continue;
    }
    cells.resize(header.size());
    rows.emplace_back();
    for (std::size_t index = 0; index < header.size(); ++index) rows.back()[header[index]] = cells[index];
  }
  return rows;
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path(SYLVER_SOURCE) / relative;
}

std::vector<Json> Finished::rows() const {
  std::vector<Json> objects;
  std::istringstream lines(out);
  for (std::string line; std::getline(lines, line);) objects.push_back(Json::parse(line));
  return objects;
}

Finished sylver(const Words& words, const std::string& input) {
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream error;
  const ExitStatus status = run_program(words, {in, out, error});
  return {static_cast<int>(status), out.str(), error.str()};
}

void InFolder::SetUp() {
  std::string name = std::filesystem::temp_directory_path() / "sylver test XXXXXX";
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  folder_ = name;
  earlier_ = std::filesystem::current_path();
  std::filesystem::current_path(folder_);
}

void InFolder::TearDown() {
  std::filesystem::current_path(earlier_);
  std::filesystem::remove_all(folder_);
}

std::string InFolder::write(const std::string& name, const std::string& text) {
  std::ofstream(name, std::ios::binary) << text;
  return name;
}

Finished InFolder::run(const std::string& configuration, Words flags) {
  flags.insert(flags.begin(), {"run", write("job.toml", configuration)});
  return sylver(flags);
}

std::vector<Json> InFolder::table(const std::string& name, const std::string& file) {
  const Finished exported = sylver({"export", file, "--table", name, "--format", "json"});
  EXPECT_EQ(exported.status, 0) << exported.error;
  return exported.rows();
}

}  // namespace sylver
