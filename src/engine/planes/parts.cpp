#include "engine/planes/parts.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/machine/parallel.hpp"

namespace sylver::plane {

// From the largest genus down, each level gives its children to those below.
Parts::Parts(std::span<const Gaps> tops, int modulus, const Budget& budget)
    : modulus_(modulus), reservation_(budget.memory()) {
  std::map<int, std::vector<LeastMembers>> found;
  for (const Gaps& top : tops) found[top.count()].push_back(least_members_of(top, modulus));
  while (!found.empty()) {
    budget.check();
    std::vector<LeastMembers> level = std::move(found.extract(std::prev(found.end())).mapped());
    std::ranges::sort(level, std::greater<>());
    level.erase(std::unique(level.begin(), level.end()), level.end());
    // With what the planes keep for each part: its winners, its lanes and its even lines.
    constexpr std::size_t kSmallAllocations = 100;
    reservation_.add(level.size() * (2 * sizeof(Part) + 6 * modulus * sizeof(PartIndex) + kSmallAllocations));
    const std::size_t first = parts_.size();
    parts_.resize(first + level.size());
    std::vector<LeastMembers> children(level.size() * modulus);
    parallel_blocks(level.size(), 32, [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin; index < end; ++index) {
        parts_[first + index] = described(level[index]);
        for (int residue = 1; residue < modulus; ++residue) {
          if (level[index][residue] > modulus)
            children[index * modulus + residue] = after_largest_gap(level[index], residue);
        }
      }
    });
    for (const LeastMembers& child : children) {
      if (child != LeastMembers{}) found[genus_of(child)].push_back(child);
    }
  }
  std::ranges::reverse(parts_);
  children_.resize(size() * modulus, kNoPart);
  parallel_blocks(size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t part = begin; part < end; ++part) {
      for (int residue = 1; residue < modulus; ++residue) {
        if (parts_[part].members[residue] > modulus)
          children_[part * modulus + residue] = find(after_largest_gap(parts_[part].members, residue));
      }
    }
  });
}

int Parts::genus_of(const LeastMembers& members) const {
  // A class has (member - residue) / m gaps, and the residues add up to m (m - 1) / 2.
  return (std::accumulate(members.begin(), members.end(), 0) - modulus_ * (modulus_ - 1) / 2) / modulus_;
}

Parts::Part Parts::described(const LeastMembers& members) const {
  Part part{members, genus_of(members), 0, 0};
  for (int residue = 1; residue < modulus_; ++residue) {
    part.frobenius = std::max(part.frobenius, members[residue] - modulus_);
    bool is_maximal = members[residue] > modulus_;
    for (int other = 1; other < modulus_; ++other)
      is_maximal &= members[residue] + members[other] != members[(residue + other) % modulus_];
    part.pseudo_frobenius |= std::uint32_t{is_maximal} << residue;
  }
  return part;
}

// Fewer than m multiples of the gap are needed, since m is a member.
LeastMembers Parts::after_largest_gap(LeastMembers members, int residue) const {
  const int gap = members[residue] - modulus_;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (int from = 0, to = residue; from < modulus_; ++from, to = to + 1 == modulus_ ? 0 : to + 1) {
      if (members[from] + gap >= members[to]) continue;
      members[to] = static_cast<std::int16_t>(members[from] + gap);
      has_changed = true;
    }
  }
  return members;
}

PartIndex Parts::find(const LeastMembers& members) const {
  const int genus = genus_of(members);
  const auto place = std::ranges::partition_point(parts_, [&](const Part& part) {
    return std::tie(part.genus, part.members) < std::tie(genus, members);
  });
  return place != parts_.end() && place->members == members ? static_cast<PartIndex>(place - parts_.begin())
                                                            : kNoPart;
}

Gaps Parts::gaps(PartIndex part) const {
  Gaps gaps = Gaps::with_width(parts_[part].frobenius + 1);
  for (int residue = 1; residue < modulus_; ++residue) {
    for (int gap = residue; gap < parts_[part].members[residue]; gap += modulus_) gaps.set(gap);
  }
  return gaps;
}

Level::Level(const std::vector<PartIndex>& its_lanes, std::size_t its_widest, const Parts& parts,
             const RootShapes& shapes)
    : widest(its_widest), lanes(its_lanes) {
  for (const std::size_t width : widths(lanes.size(), widest)) {
    const std::span<const PartIndex> rest = std::span(lanes).subspan(words * kWordBits);
    const std::span<const PartIndex> own = rest.first(std::min(rest.size(), width * kWordBits));
    Batch batch{width, {own.begin(), own.end()}, AlignedWords((shapes.frobenius() + 1) * width)};
    for (std::size_t lane = 0; lane < own.size(); ++lane) {
      for (int residue = 1; residue < shapes.multiplicity(); ++residue) {
        for (int member = parts[own[lane]].members[residue]; member <= shapes.frobenius();
             member += shapes.multiplicity())
          batch.members[member * width + lane / kWordBits] |= Word{1} << lane % kWordBits;
      }
    }
    batches.push_back(std::move(batch));
    words += width;
  }
}

// A batch has a cost of its own, so one that is a quarter empty is as good as two narrower ones.
std::vector<std::size_t> Level::widths(std::size_t lanes, std::size_t widest) {
  std::vector<std::size_t> result;
  for (std::size_t left = (lanes + kWordBits - 1) / kWordBits; left > 0;) {
    std::size_t width = std::min(widest, std::bit_ceil(left));
    if (4 * left < 3 * width) width /= 2;
    result.push_back(width);
    left -= std::min(left, width);
  }
  return result;
}

std::size_t Level::effort(std::size_t lanes, std::size_t widest) {
  std::size_t sum = 0;
  for (const std::size_t width : widths(lanes, widest)) sum += 1 + width;
  return sum;
}

std::size_t best_batch_words(std::span<const std::vector<PartIndex>> lanes_by_genus, std::size_t threads) {
  const auto time_with = [&](std::size_t widest) {
    std::size_t of_all = 0;
    for (const std::vector<PartIndex>& lanes : lanes_by_genus) of_all += Level::effort(lanes.size(), widest);
    return std::max(of_all, threads * Level::effort(widest * kWordBits, widest));
  };
  std::size_t best = kMostBatchWords;
  while (best > 1 && time_with(best / 2) < time_with(best)) best /= 2;
  return best;
}

}  // namespace sylver::plane
