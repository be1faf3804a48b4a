#include <random>

#include "support/support.hpp"
#include "table/table_file.hpp"

namespace sylver {
namespace {

using ResultFile = InFolder;

TEST_F(ResultFile, VersionOneStillOpensWhole) {
  const std::string fixture = source_path("tests/fixtures/result-1.h5");
  ASSERT_EQ(sylver({"run", source_path("tests/fixtures/result-1.toml"), "--output", "now.h5"}).status, 0);
  EXPECT_EQ(TableFileReader(fixture, kResultFormat).attributes().text("job"),
            TableFileReader("now.h5", kResultFormat).attributes().text("job"));
  const std::vector<TableDescription> tables = list_tables(fixture);
  ASSERT_EQ(tables.size(), list_tables("now.h5").size());
  for (const TableDescription& stored : tables) {
    std::vector<Json> then = table(stored.name, fixture);
    std::vector<Json> now = table(stored.name, "now.h5");
    for (std::vector<Json>* rows : {&then, &now}) {
      for (Json& row : *rows) row.erase("reason");
    }
    EXPECT_EQ(then, now) << stored.name;
  }
}

TEST_F(ResultFile, ALaterVersionIsRefusedByName) {
  TableFileWriter("later.h5", {kResultFormat.name, kResultFormat.version + 1}).commit();
  EXPECT_THAT(input_error_of([] { list_tables("later.h5"); }), HasSubstr("later.h5: its format is version"));
}

TEST_F(ResultFile, AnUnfinishedFileReplacesNothing) {
  write("old.h5", "old");
  { const TableFileWriter abandoned("old.h5", kResultFormat); }
  EXPECT_EQ(read_file("old.h5"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator("."), {}), 1);
}

TEST_F(ResultFile, DamageIsNamedOrHarmless) {
  const std::string intact = read_file(source_path("tests/fixtures/result-1.h5"));
  const Words command{"export", write("copy.h5", intact), "--table", "pairs"};
  const std::string expected = sylver(command).out;
  std::mt19937 random(1884);
  int noticed = 0;
  for (int trial = 0; trial < 60; ++trial) {
    std::string damaged = intact;
    const std::size_t at = random() % intact.size();
    if (trial % 10 == 0) damaged.resize(at);
    if (trial % 10 != 0) damaged[at] = static_cast<char>(damaged[at] ^ (1 << random() % 8));
    // A new file, since HDF5 may still hold the last one that failed to open.
    std::filesystem::remove("copy.h5");
    write("copy.h5", damaged);
    const Finished finished = sylver(command);
    noticed += finished.status != 0 ? 1 : 0;
    EXPECT_TRUE(finished.status == 0 ? finished.out == expected
                                     : finished.error.find("copy.h5") != std::string::npos)
        << at;
  }
  EXPECT_GT(noticed, 10);
}

}  // namespace
}  // namespace sylver
