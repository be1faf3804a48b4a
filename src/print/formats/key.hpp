// The key under a printed table: what its marks mean.
#pragma once

#include "print/sheet.hpp"

namespace sylver {

class Key {
 public:
  void note_marks_in(const SheetLine& line) {
    for (const SheetCell& cell : line) {
      has_empty_list_ |= cell.text.ends_with("[]");
      has_only_dots_ |= cell.text.ends_with("[...]");
      has_dots_ |= cell.text.ends_with(",...]");
      has_unknown_ |= cell.text.ends_with("?");
    }
  }

  /// A sentence for each mark that was seen. `mark` sets one in the format at hand.
  std::vector<std::string> sentences(const std::function<std::string(const std::string&)>& mark) const {
    std::vector<std::string> all;
    if (has_empty_list_) all.push_back("The empty list " + mark("[]") + " says that no move wins.");
    if (has_dots_ || has_only_dots_) all.emplace_back("A list that ends in dots may lack winning moves.");
    if (has_only_dots_) all.push_back("In " + mark("[...]") + " none has been named.");
    if (has_unknown_) all.emplace_back("A question mark stands for what is not known.");
    return all;
  }

 private:
  bool has_empty_list_ = false;
  bool has_only_dots_ = false;
  bool has_dots_ = false;
  bool has_unknown_ = false;
};

}  // namespace sylver
