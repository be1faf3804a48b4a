// Walks the tree of semigroups depth first, larger generators first. That reaches every position after all
// that contain it. A move that eliminates the Frobenius number leads where it did from the parent, so only
// the other moves are looked up.
#include "engine/nim/nim_table.hpp"

#include "base/machine/page_arena.hpp"
#include "engine/tree/kernels.hpp"
#include "engine/tree/region_tree.hpp"

namespace sylver {
namespace {

template <class Kernel>
class NimWalk final : public NimTable {
 public:
  NimWalk(const RegionGaps& region, MemoryAccount& memory)
      : tree_(region), width_(region.max_frobenius + 1), reservation_(memory) {
    rehash(1 << 8);
  }

  void run(const Budget& budget) override {
    Kernel::InstructionSet::run([&] { walk(budget); });
  }

  std::optional<Number> value(const Gaps& position) const override {
    const Key key = kernel().key_of(position);
    const Slot& slot = table_->slots[find(key, kernel().hash(key))];
    return slot.value < 0 ? std::nullopt : std::optional(slot.value);
  }

 private:
  using Key = typename Kernel::Key;
  struct Slot {
    // Unaligned, so that a slot is little more than its key.
    std::conditional_t<std::is_trivially_copyable_v<Key>, std::array<std::byte, sizeof(Key)>, Key> key{};
    int value = -1;
  };
  struct Table {
    PageArena memory;
    std::pmr::vector<Slot> slots{&memory};
  };
  /// A position on the path from the top.
  struct Step {
    Key position;
    int value = 0;
    /// Element x is the value after the move x.
    std::vector<int> options;
    /// The generators still to remove, ascending.
    std::vector<int> generators;
  };
  struct Probe {
    Key reached;
    Word hash;
    int move;
  };

  const Kernel& kernel() const { return tree_.kernel(); }
  static decltype(auto) key_in(const Slot& slot) {
    if constexpr (std::is_trivially_copyable_v<Key>) {
      return std::bit_cast<Key>(slot.key);
    } else {
      return (slot.key);
    }
  }

  std::size_t home(Word hash) const { return (hash >> 16) & (table_->slots.size() - 1); }

  std::size_t find(const Key& key, Word hash) const {
    const auto& slots = table_->slots;
    std::size_t at = home(hash);
    while (slots[at].value >= 0 && !(key_in(slots[at]) == key)) at = (at + 1) & (slots.size() - 1);
    return at;
  }

  [[gnu::noinline]] void rehash(std::size_t size) {
    const std::size_t slot_bytes = kernel().key_bytes() + sizeof(int);
    reservation_.add(size * slot_bytes);
    auto other = std::make_unique<Table>();
    other->slots.resize(size);
    std::swap(table_, other);
    if (!other) return;
    for (Slot& slot : other->slots) {
      if (slot.value >= 0) table_->slots[find(key_in(slot), kernel().hash(key_in(slot)))] = std::move(slot);
    }
    reservation_.release(other->slots.size() * slot_bytes);
  }

  void store(Step& step) {
    if (++count_ > table_->slots.size() / 3 * 2) rehash(2 * table_->slots.size());
    Slot& slot = table_->slots[find(step.position, kernel().hash(step.position))];
    if constexpr (std::is_trivially_copyable_v<Key>) {
      slot = {std::bit_cast<decltype(slot.key)>(step.position), step.value};
    } else {
      slot = {step.position, step.value};
    }
    step.generators.clear();
    kernel().for_each(step.position, tree_.removable(step.position, kernel().frobenius(step.position)),
                      [&](int generator) { step.generators.push_back(generator); });
    std::sort(step.generators.begin(), step.generators.end());
  }

  void evaluate(const Step& parent, int frobenius, Step& child) {
    child.position = kernel().remove(parent.position, frobenius);
    child.options = parent.options;
    child.options[frobenius] = parent.value;
    probes_.clear();
    const auto known = kernel().inherit(parent.position, parent.position, child.position, frobenius);
    kernel().for_each_move_outside(child.position, known, frobenius, [&](int move) {
      Key reached = kernel().play(child.position, move, frobenius);
      const Word hash = kernel().hash(reached);
      __builtin_prefetch(&table_->slots[home(hash)]);
      probes_.push_back({std::move(reached), hash, move});
    });
    for (const Probe& probe : probes_)
      child.options[probe.move] = table_->slots[find(probe.reached, probe.hash)].value;

    is_option_.assign(width_ + 1, 0);
    kernel().for_each_move_outside(child.position, kernel().no_moves(), frobenius,
                                   [&](int move) { is_option_[child.options[move]] = 1; });
    child.value = static_cast<int>(std::find(is_option_.begin(), is_option_.end(), 0) - is_option_.begin());
  }

  void walk(const Budget& budget) {
    if (tree_.max_genus() == 0) return;
    const Reservation for_path(budget.memory(), (tree_.max_genus() + std::size_t{1}) *
                                                    (width_ * sizeof(int) + 2 * kernel().key_bytes()));
    std::vector<Step> path(tree_.max_genus());
    path.front() = {tree_.top(), 0, std::vector<int>(width_), {}};
    store(path.front());
    for (int depth = 0; depth >= 0;) {
      Step& step = path[depth];
      if (step.generators.empty() || depth + 1 == tree_.max_genus()) {
        --depth;
        continue;
      }
      if (count_ % 64 == 1) budget.check();
      const int generator = step.generators.back();
      step.generators.pop_back();
      evaluate(step, generator, path[++depth]);
      store(path[depth]);
    }
  }

  RegionTree<Kernel> tree_;
  std::size_t width_;
  Reservation reservation_;
  std::unique_ptr<Table> table_;
  std::size_t count_ = 0;
  std::vector<Probe> probes_;
  std::vector<std::uint8_t> is_option_;
};

}  // namespace

std::unique_ptr<NimTable> make_nim_table(const Region& region, MemoryAccount& memory,
                                         const KernelChoice& choice) {
  const RegionGaps gaps = RegionGaps::of(region, memory);
  return with_kernel(gaps, choice,
                     [&]<class Kernel>(std::type_identity<Kernel>) -> std::unique_ptr<NimTable> {
                       return std::make_unique<NimWalk<Kernel>>(gaps, memory);
                     });
}

}  // namespace sylver
