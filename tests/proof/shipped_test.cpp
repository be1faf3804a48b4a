// The proofs and the store of facts in results/.
#include "base/text/strings.hpp"
#include "support/jobs.hpp"

namespace sylver {
namespace {

using ShippedSlow = InFolder;

TEST_F(ShippedSlow, TheQuickProofsAreValid) {
  for (const auto& [name, outcome] :
       std::map<std::string, std::string>{{"12-27", "N"}, {"16-30-50", "P"}, {"18-24-33", "P"}}) {
    const Finished checked = sylver({"verify", source_path("results/proofs/" + name + ".h5")});
    EXPECT_EQ(checked.status, 0) << checked.error;
    EXPECT_THAT(checked.out, HasSubstr("Verified: {" + replace_all(name, "-", ",") + "} is " + outcome));
  }
}

TEST_F(ShippedSlow, TheStoreIsConsistentAndKnowsEveryProvedPosition) {
  fs::copy(source_path("results/facts"), "facts");
  const Finished listed = sylver({"facts", "facts", "--format", "tsv", "--where",
                                  "outcome == P or gcd == 3 and outcome == N", "--columns", "position"});
  ASSERT_EQ(listed.status, 0);
  EXPECT_EQ(listed.error, "");
  int proofs = 0;
  for (const fs::path& proof : fs::directory_iterator(source_path("results/proofs"))) {
    EXPECT_THAT(listed.out, HasSubstr("{" + replace_all(proof.stem().string(), "-", ",") + "}"));
    ++proofs;
  }
  EXPECT_GE(proofs, 5);
}

}  // namespace
}  // namespace sylver
