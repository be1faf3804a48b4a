#include "engine/planes/even_lines.hpp"

namespace sylver::plane {
namespace {

/// Value p * m + j is line j of part p, or with j = 0 its outcomes.
class EvenValues {
 public:
  EvenValues(const Parts& parts, int multiplicity, const std::vector<bool>& is_living, Row row)
      : parts_(parts), m_(multiplicity), is_living_(is_living), row_(row), values_(parts.size() * m_) {
    for (PartIndex part = 0; part < parts.size(); ++part) {
      for (int line = 1; line < m_; ++line) {
        const PartIndex child = parts.child(part, line);
        const PartIndex next = child == kNoPart || is_living[child] ? child : at(child, line).next;
        at(part, line).next = next;
        if (!is_living[part]) continue;
        if (next != kNoPart) ++at(next, line).readers;
        if (has_aliases(part, line) && is_living[child]) ++at(child, 0).readers;
      }
    }
  }

  // A batch reads all its slots first. Then, lane by lane, it reads and writes one line after another. Slots
  // are given back in that order, so none is overwritten before it is read.
  void add_lane(PartIndex part, std::uint32_t lane, EvenLines::OfBatch& batch) {
    batch.steps.resize(batch.steps.size() + 2 * m_);
    std::uint32_t* const step = &batch.steps[batch.steps.size() - 2 * m_];
    step[0] = lane;
    for (int line = 1; line < m_; ++line) {
      step[line] = read(at(part, line).next, line);
      step[m_ + line] = write(part, line);
      if (!has_aliases(part, line)) continue;
      const PartIndex child = parts_.child(part, line);
      batch.aliases.push_back(
          {lane, parts_[part].members[line] - m_, is_living_[child] ? read(child, 0) : kZeroSlot});
    }
    step[m_] = write(part, 0);
  }

  std::size_t slots() const { return slots_.count(); }

 private:
  struct Value {
    /// The next living part on the line.
    PartIndex next = kNoPart;
    std::uint32_t readers = 0;
    Slot slot = kUnreadSlot;
  };

  Value& at(PartIndex part, int line) { return values_[std::size_t{part} * m_ + line]; }
  bool has_aliases(PartIndex part, int line) const {
    return (parts_[part].pseudo_frobenius >> line & 1) != 0 &&
           2 * row_ + 1 <= parts_[part].members[line] - m_;
  }
  Slot read(PartIndex part, int line) {
    if (part == kNoPart) return kZeroSlot;
    Value& value = at(part, line);
    if (--value.readers == 0) slots_.give_back(value.slot);
    return value.slot;
  }
  Slot write(PartIndex part, int line) {
    Value& value = at(part, line);
    if (value.readers > 0) value.slot = slots_.take();
    return value.slot;
  }

  const Parts& parts_;
  int m_;
  const std::vector<bool>& is_living_;
  Row row_;
  std::vector<Value> values_;
  Slots slots_;
};

}  // namespace

EvenLines::EvenLines(const Parts& parts, int multiplicity, const std::vector<bool>& is_living,
                     const Layout& layout, Row row) {
  EvenValues values(parts, multiplicity, is_living, row);
  for (const std::shared_ptr<const Level>& level : layout) {
    for (const Batch& batch : level->batches) {
      OfBatch& lines = batches_.emplace_back();
      for (std::uint32_t lane = 0; lane < batch.parts.size(); ++lane) {
        if (is_living[batch.parts[lane]]) values.add_lane(batch.parts[lane], lane, lines);
      }
    }
  }
  slots_ = values.slots();
}

}  // namespace sylver::plane
