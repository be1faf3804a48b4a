// The proofs and the store of facts in results/.
#include "support/jobs.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

using ShippedSlow = InFolder;

TEST_F(ShippedSlow, TheQuickProofsAreValid) {
  for (const std::string name : {"16-30-50", "18-24-33"}) {
    const Finished checked = sylver({"verify", source_path("results/proofs/" + name + ".h5")});
    EXPECT_EQ(checked.status, 0) << checked.error;
    EXPECT_THAT(checked.out, HasSubstr("Verified: {" + replace_all(name, "-", ",") + "} is P."));
  }
}

TEST_F(ShippedSlow, TheStoreIsConsistentAndKnowsEveryProvedPosition) {
  fs::copy(source_path("results/facts"), "facts");
  const Finished listed =
      sylver({"facts", "facts", "--format", "tsv", "--where", "outcome == P", "--columns", "position"});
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
