#include "base/text/text_file.hpp"

#include "support/support.hpp"

namespace sylver {
namespace {

using TextFiles = InFolder;

TEST_F(TextFiles, AreUtf8InItsStrictForm) {
  EXPECT_EQ(TextFile::read(write("good.txt", "Erdős\r\n𝔖"), "a text").text, "Erdős\n𝔖");
  // Latin-1, a cut character, an overlong slash, a surrogate, and a number beyond Unicode.
  for (const std::string bytes : {"\xe9t", "\xe2\x82", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
    EXPECT_THAT(
        input_error_of([&] { TextFile::read(write("bad.txt", "4 5\n# " + bytes + "\n4 7\n"), "a text"); }),
        testing::HasSubstr("bad.txt:2: the line is not UTF-8"));
  }
}

}  // namespace
}  // namespace sylver
