#include "games/game.hpp"
#include "support/support.hpp"

namespace sylver::games {
namespace {

using Takes = std::vector<Count>;

Json json_of_game(Words words) {
  words.insert(words.begin(), "game");
  words.emplace_back("--json");
  const Finished finished = sylver(words);
  EXPECT_EQ(finished.status, 0) << finished.error;
  return finished.rows().at(0);
}

/// Holds a closed form against the solver, on all pairs up to `most`. `moves` lists each take and what it
/// leaves.
using PairMoves = std::function<std::map<Count, Count>(Count larger, Count smaller)>;
void expect_as_solved(const Game& game, Count most, const PairMoves& moves, Count most_with_nim_value) {
  SpragueGrundy solver([&](Count position, auto&& option) {
    const Count larger = larger_in(position);
    for (const auto& [take, reached] : moves(larger, position - pair_number(larger, 0))) option(reached, 0);
  });
  for (Count larger = 0; larger <= most; ++larger) {
    // Beyond the nim values a few limits will do.
    for (Count smaller = 0; smaller <= larger; smaller += larger > 60 ? 37 : 1) {
      const NimValue value = solver.value(pair_number(larger, smaller));
      Takes expected;
      for (const auto& [take, reached] : moves(larger, smaller)) {
        if (solver.value(reached) == 0) expected.push_back(take);
      }
      const Analysis analysis = game.analyse(Takes{larger, smaller}, 100);
      Takes found;
      for (const Move& move : analysis.winning_moves) found.push_back(move.take);
      ASSERT_EQ(analysis.is_won, value != 0) << larger << ' ' << smaller;
      ASSERT_EQ(found, expected) << larger << ' ' << smaller;
      ASSERT_EQ(analysis.nim_value,
                larger <= most_with_nim_value || value == 0 ? std::optional(value) : std::nullopt);
    }
  }
}

PairMoves taking_from_a_heap(const std::function<Count(Count take, Count limit)>& next_limit) {
  return [=](Count heap, Count limit) {
    std::map<Count, Count> moves;
    for (Count take = 1; take <= limit; ++take)
      moves[take] = pair_number(heap - take, std::min(next_limit(take, limit), heap - take));
    return moves;
  };
}

TEST(Games, StaticNimAndEuclidAreAsSolved) {
  expect_as_solved(*make_static_nim(), 40, taking_from_a_heap([](Count, Count limit) { return limit; }), 40);
  const auto subtracting = [](Count larger, Count smaller) {
    std::map<Count, Count> moves;
    for (Count take = smaller; take <= larger && smaller > 0; take += smaller)
      moves[take] = pair_number(std::max(larger - take, smaller), std::min(larger - take, smaller));
    return moves;
  };
  expect_as_solved(*make_euclid(), 60, subtracting, 60);
}

TEST(GamesSlow, DynamicNimIsAsSolved) {
  for (const Count factor : {1, 2, 3, 7}) {
    expect_as_solved(*make_dynamic_nim(factor), factor == 2 ? 270 : 60,
                     taking_from_a_heap([=](Count take, Count) { return factor * take; }), 256);
  }
}

TEST(Games, NimIsAsSolved) {
  // Three heaps below 8, as the digits of one number.
  SpragueGrundy solver([](Count position, auto&& option) {
    for (const int shift : {0, 3, 6}) {
      for (Count take = 1; take <= (position >> shift & 7); ++take) option(position - (take << shift), 0);
    }
  });
  for (Count position = 0; position < 512; ++position) {
    const Takes heaps{position & 7, position >> 3 & 7, position >> 6};
    std::vector<Move> expected;
    for (Count heap = 0; heap < 3; ++heap) {
      for (Count take = 1; take <= heaps[heap]; ++take) {
        if (solver.value(position - (take << 3 * heap)) == 0) expected.push_back({take, heap + 1});
      }
    }
    const Analysis analysis = make_nim()->analyse(heaps, 100);
    ASSERT_EQ(analysis.nim_value, solver.value(position));
    ASSERT_EQ(analysis.winning_moves, expected);
  }
}

// Far beyond the heaps from which the period is proved.
TEST(GamesSlow, KaylesIsAsSolved) {
  SpragueGrundy solver([](Count row, auto&& option) {
    for (Count before = 0; before < row; ++before) {
      option(before, row - before - 1);
      if (before + 2 <= row) option(before, row - before - 2);
    }
  });
  const std::unique_ptr<Game> kayles = make_octal("0.77");
  for (Count row = 0; row < 700; ++row) {
    const Count other = row % 29;
    std::vector<Move> expected;
    for (Count take = 1; take <= 2; ++take) {
      for (Count before = 0; 2 * before + take <= row; ++before) {
        if ((solver.value(before) ^ solver.value(row - take - before)) == solver.value(other))
          expected.push_back({take, 1, before});
      }
    }
    Analysis analysis = kayles->analyse(Takes{row, other}, 1000);
    std::erase_if(analysis.winning_moves, [](const Move& move) { return move.heap == 2; });
    ASSERT_EQ(analysis.nim_value, solver.value(row) ^ solver.value(other));
    ASSERT_EQ(analysis.winning_moves, expected) << row;
  }
}

TEST(Games, HaveTheirKnownValues) {
  EXPECT_EQ(json_of_game({"nim", "2", "3", "6"})["nim_value"], 7);
  EXPECT_EQ(json_of_game({"nim", "2", "3", "6"})["winning_moves"].dump(),
            R"([{"heap":3,"leaves":[1],"take":5}])");
  Takes values;
  for (Count row = 0; row <= 12; ++row)
    values.push_back(json_of_game({"kayles", std::to_string(row)})["nim_value"]);
  EXPECT_THAT(values, ElementsAre(0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4));
  EXPECT_EQ(json_of_game({"kayles", "7", "5", "4"})["nim_value"], 7);
  EXPECT_EQ(json_of_game({"static-nim", "99", "10"})["outcome"], "P");
  EXPECT_EQ(json_of_game({"identity-nim", "100", "10"})["winning_moves"], Json({4}));
  EXPECT_EQ(json_of_game({"fibonacci-nim", "100", "10"})["winning_moves"], Json({3}));
  EXPECT_EQ(json_of_game({"dynamic-nim", "100", "10", "--factor", "2"})["winning_moves"], Json({3}));
  EXPECT_THAT(sylver({"game", "fibonacci-nim", "100", "10"}).out, HasSubstr("100 = 89+8+3"));
  // The periods are those of Winning Ways: Kayles, Dawson's Chess, and two others.
  for (const auto& [code, period] : {std::pair{"0.77", "12 from 71"},
                                     {".137", "34 from 52"},
                                     {"0.45", "20 from 498"},
                                     {"0.333", "4 from 0"}})
    EXPECT_THAT(sylver({"game", "octal", code, "1"}).out, HasSubstr(period));
}

TEST(Games, AnswerForHugeArguments) {
  const std::string huge = std::to_string(kLargestArgument);
  const Json kayles = json_of_game({"kayles", huge});
  EXPECT_EQ(kayles["nim_value"], json_of_game({"kayles", "76"})["nim_value"]);
  EXPECT_EQ(kayles["moves_complete"], false);
  EXPECT_EQ(kayles["winning_moves"].size(), 100U);
  EXPECT_EQ(json_of_game({"identity-nim", huge, "262144"})["nim_value"], nullptr);
  EXPECT_EQ(json_of_game({"identity-nim", huge, "262143"})["nim_value"], 0);
  EXPECT_EQ(json_of_game({"dynamic-nim", huge, huge, "--factor", "100000"})["winning_moves"].back(),
            kLargestArgument);
  // Neighbouring Fibonacci numbers, whose ratios fall on either side of the golden one.
  EXPECT_EQ(json_of_game({"euclid", "679891637638612258", "420196140727489673"})["outcome"], "N");
  EXPECT_EQ(json_of_game({"euclid", "259695496911122585", "420196140727489673"})["outcome"], "P");
}

TEST(GamesSlow, WithoutAPeriodALargeHeapIsUnknown) {
  EXPECT_EQ(json_of_game({"octal", "0.007", "200000"})["outcome"], "unknown");
}

TEST(Games, BadArgumentsGetTheUsage) {
  for (const Words& words : std::vector<Words>{{"nim"},
                                               {"nim", "-1"},
                                               {"nim", "1000000000000000001"},
                                               {"nim", "3", "--factor", "2"},
                                               {"euclid", "3"},
                                               {"octal"},
                                               {"octal", "0.78", "3"},
                                               {"dynamic-nim", "5", "2"},
                                               {"dynamic-nim", "5", "2", "--factor", "0"},
                                               {"yahtzee", "--dice", "1,2,3"},
                                               {"yahtzee", "--upper", "5"},
                                               {"yahtzee", "--has-yahtzee"}}) {
    Words all = words;
    all.insert(all.begin(), "game");
    const Finished finished = sylver(all);
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.error, HasSubstr("Usage: sylver game " + words.front()));
  }
  EXPECT_THAT(sylver({"game", "kales", "3"}).error, HasSubstr("did you mean 'kayles'"));
}

TEST(Yahtzee, LastTurnsHaveTheirExactValues) {
  // A die is kept above 4.25 and then above 3.5; and the known chance of a Yahtzee in three rolls.
  EXPECT_NEAR(json_of_game({"yahtzee", "--open", "chance"})["expected_score"], 5 * 14.0 / 3, 1e-9);
  EXPECT_NEAR(json_of_game({"yahtzee", "--open", "yahtzee"})["expected_score"], 50 * 347897.0 / 7558272,
              1e-9);
  EXPECT_EQ(json_of_game({"yahtzee", "--open", "chance", "--dice", "1,4,5,6,2"})["keep"], Json({5, 6}));
  EXPECT_EQ(json_of_game({"yahtzee", "--open", "chance", "--dice", "14562", "--rerolls", "1"})["keep"],
            Json({4, 5, 6}));
  EXPECT_EQ(json_of_game({"yahtzee", "--open", "ones", "--upper", "60", "--dice", "11126", "--rerolls",
                          "0"})["expected_score"],
            38);
  const Words extra{"yahtzee", "--open", "ones,large-straight", "--has-yahtzee", "--rerolls", "0", "--dice"};
  const auto with = [&](const Words& more) {
    Words words = extra;
    words.insert(words.end(), more.begin(), more.end());
    return json_of_game(words);
  };
  EXPECT_EQ(with({"22222"})["box"], "large-straight");
  EXPECT_GT(with({"22222"})["expected_score"], 140);
  EXPECT_EQ(with({"11111", "--joker", "forced"})["box"], "ones");
}

TEST(YahtzeeSlow, TheEmptyCardHasVerhoeffsValue) {
  EXPECT_NEAR(json_of_game({"yahtzee"})["expected_score"], 254.5896, 5e-5);
  EXPECT_NEAR(json_of_game({"yahtzee", "--joker", "forced"})["expected_score"], 254.5877, 5e-5);
}

using GameTables = InFolder;

TEST_F(GameTables, ExportAndPlotLikeAnyOther) {
  const Finished finished = run(
      "[[table]]\nname = 'k'\nkind = 'game'\ngame = 'kayles'\nfor = ['n = 0..5']\nexpect = 'outcome == N'\n"
      "[[table]]\nname = 'e'\nkind = 'game'\ngame = 'euclid'\nfor = ['a = 1..5', 'b = 1..5']\n"
      "[[table]]\nname = 'd'\nkind = 'game'\ngame = 'dynamic-nim'\nfactor = 2\nfor = ['n = "
      "2..60']\narguments = 'n, n-1'\nwhere = ['outcome == P']\n");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr("Counterexample: n = 0 is P"));
  EXPECT_EQ(
      table("k")[5].dump(),
      R"({"limit":null,"move_heaps":[1],"move_offsets":[2],"moves_complete":true,"n":5,"nim_value":4,"outcome":"N","winning_moves":[1]})");
  const auto exported = [](Words words) {
    words.insert(words.begin(), {"export", "results/job.h5", "--table"});
    return sylver(words).out;
  };
  EXPECT_THAT(exported({"k", "--format", "bfile"}), testing::EndsWith("\n0 0\n1 1\n2 2\n3 3\n4 1\n5 4\n"));
  EXPECT_EQ(exported({"d", "--columns", "n"}), "n\n2\n3\n5\n8\n13\n21\n34\n55\n");
  EXPECT_THAT(exported({"e", "--layout", "grid"}), HasSubstr("3,N,P,N,P,N\n"));
  for (const char* name : {"k", "e"})
    EXPECT_EQ(sylver({"plot", "results/job.h5", "--table", name, "--output", "plot.svg"}).status, 0);
  EXPECT_EQ(sylver({"verify", "results/job.h5"}).status, 0);
}

TEST_F(GameTables, AreTheSameInShardsAndWhenResumed) {
  const std::string job =
      "[[table]]\nname = 't'\nkind = 'game'\ngame = 'static-nim'\nfor = ['n = 1..200', 'k = 1..100']\nwhere "
      "= ['nim_value == 77']\n";
  ASSERT_EQ(run(job).status, 0);
  const std::vector<Json> expected = table("t");
  ASSERT_GT(expected.size(), 24U);
  for (const char* shard : {"0/2", "1/2"})
    ASSERT_EQ(run(job, {"--shard", shard, "--output", "parts.h5"}).status, 0);
  ASSERT_EQ(sylver({"merge", "job.toml", "--output", "parts.h5"}).status, 0);
  EXPECT_EQ(table("t", "parts.h5"), expected);

  std::stop_source stop;
  JobOptions options{.output = "resumed.h5"};
  options.stop = stop.get_token();
  options.progress = [&](std::string_view, std::optional<double>) { stop.request_stop(); };
  EXPECT_THROW(run_job("job.toml", options), Stopped);
  ASSERT_EQ(run(job, {"--output", "resumed.h5"}).status, 0);
  EXPECT_EQ(table("t", "resumed.h5"), expected);
}

TEST_F(GameTables, NameTheirFaults) {
  const auto error_of = [](const std::string& keys) {
    return run("[[table]]\nname = 't'\nkind = 'game'\nfor = ['n = 0..5']\n" + keys).error;
  };
  EXPECT_THAT(error_of("game = 'euclid'"), HasSubstr("euclid takes two numbers, not 1"));
  EXPECT_THAT(error_of("game = 'nim'\narguments = '3-n'"),
              testing::AllOf(HasSubstr("job.toml:6"), HasSubstr("at n = 4: -1 is not")));
  EXPECT_THAT(error_of("game = 'octal'"), HasSubstr("code"));
  EXPECT_THAT(error_of("game = 'nim'\nfactor = 2"), HasSubstr("nim has none"));
  EXPECT_FALSE(std::filesystem::exists("results/job.h5"));
}

}  // namespace
}  // namespace sylver::games
