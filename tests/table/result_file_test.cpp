#include <random>

#include <hdf5.h>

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

TEST_F(ResultFile, AListThatIsNotKnownIsNull) {
  ASSERT_EQ(run("[[table]]\nname = 't'\nkind = 'list'\npositions = ['4 6', '8 30 34']\nmax_move = 20").status,
            0);
  std::vector<Cell> moves;
  read_table("results/job.h5", "t", [&](const TableRow& row) { moves.push_back(row.at("winning_moves")); });
  EXPECT_EQ(moves, (std::vector<Cell>{Numbers(), Cell()}));
  const std::vector<ResultColumn> columns = read_columns("results/job.h5", "t");
  const auto winners = std::ranges::find(columns, "winning_moves", &ResultColumn::name);
  EXPECT_EQ(winners->is_null, (std::vector{false, true}));
}

TEST_F(ResultFile, OneThatACrashedProgramLeftOpenIsNotDamaged) {
  const std::string job = "[[table]]\nname = 't'\nkind = 'list'\npositions = ['4 5']";
  ASSERT_EQ(run(job).status, 0);
  // What is on the disk while a writer has the file open is what its crash would leave.
  const hid_t writer = H5Fopen("results/job.h5", H5F_ACC_RDWR, H5P_DEFAULT);
  const std::string marked = read_file("results/job.h5");
  ASSERT_GE(H5Fclose(writer), 0);
  write("results/job.h5", marked);
  try {
    list_tables("results/job.h5");
    ADD_FAILURE() << "the mark was not noticed";
  } catch (const FileError& error) {
    EXPECT_EQ(dynamic_cast<const DamagedFile*>(&error), nullptr);
    EXPECT_THAT(error.what(), HasSubstr("h5clear -s results/job.h5"));
  }
  const Finished again = run(job);
  EXPECT_THAT(again.error, HasSubstr("h5clear -s"));
  EXPECT_THAT(again.error, Not(HasSubstr("--overwrite")));
  EXPECT_EQ(read_file("results/job.h5"), marked);
}

}  // namespace
}  // namespace sylver
