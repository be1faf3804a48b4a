#include "base/text/strings.hpp"
#include "job/definition/job.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

using Configuration = InFolder;

constexpr const char* kPair = "[[table]]\nname = 't'\nkind = 'list'\npositions = ['9 10 12']\n";

TEST_F(Configuration, FaultsAreNamedWithTheirLineBeforeAnyWork) {
  const std::string family = "[[table]]\nname = 't'\nkind = 'family'\nposition = '{4, n}'\n";
  const std::string census = "[[table]]\nname = 't'\nkind = 'census'\n";
  const std::map<std::string, std::string> messages{
      {family + "fro = 'n = 1..5'", "job.toml:5: unknown key 'fro'; did you mean 'for'?"},
      {family + "for = 5", "job.toml:5: for: expected text in quotes"},
      {family + "for = ['m = 1..2',\n'n = 9..5']", "job.toml:6: for: the range '9..5' is reversed"},
      {family + "for = 'n = 5-9'", "a range is written 5..9"},
      {family + "for = 'n = 5..9 step 0'", "job.toml:5: for: the step"},
      {family + "for = 'n = -3..5'", "job.toml:4: position: at n = -3: -3 cannot be named"},
      {family + "for = 'n = 2147483647..2147483648'", "2147483648 cannot be named"},
      {family + "for = 'n = 1..10^12'", "job.toml:5: for: the ranges give more than 100,000,000 rows"},
      {family + "for = ['m = 1..10^6', 'n = m..m+10^6']", "more than 100,000,000 rows"},
      {family + "for = ['genus = 1..2']", "has a meaning already"},
      {family + "for = 'n = 5..9'\nwhere = 'gcd == m'", "job.toml:6: where: in 'gcd == m': unknown name 'm'"},
      {family + "for = 'n = 5..9'\nexpect = '1/(n-9) == 0'",
       "job.toml:6: expect: '1/(n-9) == 0' divides by zero"},
      {census + "genus = '1..70'", "job.toml:4: genus: the census has more than"},
      {census + "genus = '1..5'\nfrobenius = '1..5'", "job.toml:1: table: give exactly one"},
      {census + "genus = 5\nkeep = 'N'", "job.toml:5: keep: unknown value"},
      {"[limits]\nthreads = -1\n", "job.toml:2: threads: '-1' is not a whole number"},
      {"[limits]\nmemory = 16\n", "job.toml:2: memory: '16' is not a size with a unit"},
      {"[limits]\nmax_move = 1e6\n", "job.toml:2: max_move: expected a whole number"},
      {"threads = 2\n", "job.toml:1: threads: this key belongs under [limits]"},
      {"[table]\nname = 't'\n", "each written [[table]]"},
      {"", "there is no [[table]] section"},
      {"\noutput = results\n", "job.toml:2: 'output = results' is not TOML"},
      {"[[table]]\nname = 'a/b'\nkind = 'list'", "job.toml:2: name: 'a/b' is no name"},
      {"[[table]]\nname = 't'\nkind = 'lsit'", "did you mean 'list'?"},
      {"[[table]]\nname = 't'\nkind = 'list'\nfile = 'gone.txt'", "job.toml:4: file: gone.txt: No such file"},
      {std::string(kPair) + kPair, "job.toml:6: name: two tables would be named t"},
      {"output = 'job.toml/x.h5'\n" + std::string(kPair),
       "job.toml:1: output: job.toml/x.h5 cannot be written"},
      {"\"a\"" + replace_all(std::string(32000, '.'), ".", ".a") + " = 1", "job.toml:1: keys nest too deep"},
      {"x = {'='" + replace_all(std::string(32000, '.'), ".", ".a") + " = 1}",
       "job.toml:1: keys nest too deep"},
      {"\x89HDF\r\n", "this is an HDF5 file, such as a result, but a configuration in TOML was expected"},
      {"# caf\xe9\n", "job.toml:1: the line is not UTF-8"},
      {"\xff\xfe#", "UTF-16"}};
  for (const auto& [configuration, message] : messages) {
    const Finished finished = run(configuration);
    EXPECT_EQ(finished.status, 2) << configuration;
    EXPECT_THAT(finished.error, HasSubstr(message));
  }
  EXPECT_FALSE(std::filesystem::exists("results"));
}

TEST_F(Configuration, DotsInAStringOfSeveralLinesAreText) {
  ASSERT_EQ(run("[[table]] # It's ................. fine\nname = 't'\nkind = 'family'\nposition = '{n}'\nfor "
                "= \"\"\"n =\n"
                "1..1, 2..2, 3..3, 4..4, 5..5, 7..7, 10..10, 11..11, 13..13\n\"\"\"\n")
                .status,
            0);
  EXPECT_EQ(table("t").size(), 9U);
}

TEST_F(Configuration, AFlagBeatsTheTableWhichBeatsTheLimits) {
  const std::string limits = std::string("[limits]\nmoves = 'none'\n") + kPair;
  const auto moves_after = [&](const std::string& configuration, Words flags) {
    flags.emplace_back("--overwrite");
    EXPECT_EQ(run(configuration, flags).status, 0);
    return table("t").front()["winning_moves"].size();
  };
  EXPECT_EQ(moves_after(limits, {}), 0U);
  EXPECT_EQ(moves_after(limits + "moves = 'least'", {}), 1U);
  EXPECT_EQ(moves_after(limits + "moves = 'least'", {"--moves", "all"}), 4U);
}

TEST_F(Configuration, AJobIsWhatItsTablesMean) {
  const auto identity = [](const std::string& text) {
    return read_job(write("job.toml", text), {}).identity;
  };
  EXPECT_EQ(identity(kPair), identity("\xef\xbb\xbf# Mine\r\n[limits]\r\ntime_limit = "
                                      "'5m'\r\n[[Table]]\r\nKIND\u00a0= 'List'\r\nname = 't'\r\n"
                                      "positions = ['{12, 10, 9, 19}']\r\nexpect = 'gcd == 1'\r\n"));
  EXPECT_NE(identity(kPair), identity(kPair + std::string("where = 'gcd == 1'")));
  EXPECT_NE(identity(kPair), identity(kPair + std::string("moves = 'any'")));
  const std::string from_file = "[[table]]\nname = 't'\nkind = 'list'\nfile = 'list.txt'";
  write("list.txt", "9 10 12");
  EXPECT_EQ(identity(from_file), identity(kPair));
  write("list.txt", "9 10");
  EXPECT_NE(identity(from_file), identity(kPair));
}

TEST_F(Configuration, AnotherJobsResultIsNotOverwrittenUnasked) {
  ASSERT_EQ(run(kPair).status, 0);
  EXPECT_EQ(run(kPair).status, 0);
  const std::string before = read_file("results/job.h5");
  const std::string other = kPair + std::string("moves = 'any'");
  EXPECT_EQ(run(other).status, 2);
  EXPECT_TRUE(read_file("results/job.h5") == before);
  EXPECT_EQ(run(other, {"--overwrite"}).status, 0);

  EXPECT_EQ(run(kPair, {"--output", write("thesis.tex", "years of work")}).status, 2);
  EXPECT_EQ(read_file("thesis.tex"), "years of work");
}

TEST_F(Configuration, ADryRunWritesNothing) {
  const Finished finished = run(kPair, {"--dry-run"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, testing::ContainsRegex("t +1 +1 +0.0001 +1.0 MiB"));
  EXPECT_FALSE(std::filesystem::exists("results"));
}

TEST_F(Configuration, EveryShippedConfigurationIsValid) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("configs"))) {
    if (entry.path().extension() == ".toml") count += read_job(entry.path(), {}).tables.empty() ? 0 : 1;
  }
  EXPECT_GE(count, 5);
}

}  // namespace
}  // namespace sylver
