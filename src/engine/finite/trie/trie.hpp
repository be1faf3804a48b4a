// Reads a trie. A position is found from the naturals, by one step for each of its gaps.
#pragma once

#include <functional>
#include <utility>

#include "engine/finite/trie/node_store.hpp"
#include "machine/instruction_set.hpp"
#include "semigroup/gaps.hpp"

namespace sylver {

template <class Node>
class Trie {
 public:
  Trie(const NodeStore<Node>& store, Node naturals) : store_(store), naturals_(naturals) {}

  bool is_p(const Gaps& position) const {
    Node node = naturals_;
    for_each_offset(position, [&](int offset, int) { node = store_.step(node, offset); });
    return node.is_p();
  }

  /// Carries the images down from the naturals, as the descent does, each with its move.
  std::vector<Number> winning_moves(const Gaps& position, bool portable) const {
    std::vector<std::pair<Node, int>> images(position.count());
    auto end = images.begin();
    Node own = naturals_;
    run_with_instruction_set(portable, [&] {
      for_each_offset(position, [&](int offset, int gap) {
        auto kept = images.begin();
        for (auto image = images.begin(); image != end; ++image) {
          *kept = {store_.step(image->first, offset), image->second};
          kept += kept->first.is_live() ? 1 : 0;
        }
        *kept = {own.advanced(offset + 1), gap};
        end = kept + (gap > 1 ? 1 : 0);
        own = store_.step(own, offset);
      });
    });
    std::vector<Number> moves;
    for (auto image = images.begin(); image != end; ++image) {
      if (image->first.is_p()) moves.push_back(image->second);
    }
    return moves;
  }

  void for_each_p_position(int genus, int max_frobenius,
                           const std::function<void(const Gaps&)>& visit) const {
    Gaps gaps = Gaps::with_width(max_frobenius + 1);
    const auto walk = [&](const auto& self, Node node, int frobenius, int levels) -> void {
      if (levels == 0) return node.is_p() ? visit(gaps) : void();
      for (Word rest = node.children(); rest != 0; rest &= rest - 1) {
        const int gap = frobenius + 1 + std::countr_zero(rest);
        gaps.set(gap);
        self(self, store_.step(node, std::countr_zero(rest)), gap, levels - 1);
        gaps.reset(gap);
      }
    };
    walk(walk, naturals_, 0, genus);
  }

 private:
  template <class Visit>
  static void for_each_offset(const Gaps& position, Visit&& visit) {
    int frobenius = 0;
    position.for_each([&](int gap) { visit(gap - 1 - std::exchange(frobenius, gap), gap); });
  }

  const NodeStore<Node>& store_;
  Node naturals_;
};

}  // namespace sylver
