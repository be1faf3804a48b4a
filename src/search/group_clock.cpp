#include "search/group_clock.hpp"

#include "base/machine/hash.hpp"

namespace sylver {

GroupClock::GroupClock(const SearchContext& context, std::optional<std::chrono::milliseconds> limit,
                       const std::string& search)
    : context_(context), limit_(limit) {
  if (context.checkpoints == nullptr) return;
  state_ = context.checkpoints->open("times of " + search);
  state_->load([](StateInput&) {},
               [&](StateInput& in) {
                 while (!in.at_end()) {
                   std::chrono::milliseconds& spent = spent_[in.get_number()];
                   spent = std::chrono::milliseconds(in.get_number());
                 }
               });
}

Limit GroupClock::time(const std::string& name, const std::function<void(const Budget&)>& work) {
  std::uint64_t hash = 0;
  for (const char letter : name) hash = mix(hash, static_cast<unsigned char>(letter));
  std::chrono::milliseconds& spent = spent_[static_cast<std::int64_t>(hash)];
  const Budget::Clock::time_point start = Budget::Clock::now();
  const auto count = [&] {
    spent += std::chrono::duration_cast<std::chrono::milliseconds>(Budget::Clock::now() - start);
  };
  try {
    const Limit limit =
        limit_of([&] { work(Budget(context_, limit_ ? std::optional(*limit_ - spent) : std::nullopt)); });
    count();
    return limit;
  } catch (...) {
    count();
    throw;
  }
}

void GroupClock::save() const {
  if (!state_ || spent_.empty()) return;
  state_->save([](StateOutput&) {},
               [&](StateOutput& out) {
                 for (const auto& [hash, spent] : spent_) out.put_numbers({hash, spent.count()});
               });
}

void GroupClock::discard_saved() const {
  if (state_) state_->discard();
}

}  // namespace sylver
