#include "job/store/group_checkpoints.hpp"

#include <random>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "table/word_stream.hpp"
#include "text/digest.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

std::string short_digest(std::string_view text) {
  return replace_all(digest_of(text), "-", "").substr(0, 24);
}

class FileOutput final : public StateOutput {
 public:
  explicit FileOutput(WordWriter& words) : words_(words) {}
  void put(std::span<const std::uint64_t> words) override { words_.put(words); }

 private:
  WordWriter& words_;
};

class FileInput final : public StateInput {
 public:
  explicit FileInput(const TableFileReader& file) : words_(file) {}
  bool at_end() const override { return words_.at_end(); }
  void get(std::span<std::uint64_t> words) override { words_.get(words); }

 private:
  WordReader words_;
};

}  // namespace

class GroupCheckpoints::State final : public SavedState {
 public:
  State(GroupCheckpoints& group, std::string name)
      : group_(group),
        workspace_(group.workspace_),
        name_(std::move(name)),
        clock_(workspace_.save_clock()) {}

  bool is_due() const override { return clock_.is_due(); }

  // A piece counts only once the head names it. Its name is unique, in case two processes do the same work.
  void save(const Write& finished, const Write& current) override {
    clock_.time([&] {
      group_.save_time();
      const std::string piece = fmt::format("{}-{:08x}", name_, std::random_device()());
      if (write(piece, finished, false)) pieces_.push_back(piece);
      write(name_, current, true);
    });
  }

  void load(const Read& finished, const Read& current) override {
    const std::unique_ptr<TableFileReader> head = workspace_.open_or_set_aside(name_, kCheckpointFormat);
    if (!head) return;
    std::vector<std::string> pieces = split(head->attributes().text("pieces"), ',');
    std::erase(pieces, "");
    for (const std::string& piece : pieces) {
      if (!exists(workspace_.file(piece)))
        workspace_.notice(workspace_.file(piece).string() + " is missing; its work will be done again");
      if (!workspace_.open_or_set_aside(piece, kCheckpointFormat)) return discard();
    }
    for (const std::string& piece : pieces) {
      const TableFileReader file(workspace_.file(piece), kCheckpointFormat);
      FileInput in(file);
      finished(in);
    }
    FileInput in(*head);
    current(in);
    pieces_ = std::move(pieces);
    group_.has_files_ = true;
    clock_ = workspace_.save_clock();
  }

  void discard() override {
    workspace_.remove_all(name_);
    pieces_.clear();
  }

 private:
  bool write(const std::string& name, const Write& content, bool is_head) const {
    const std::unique_ptr<TableFileWriter> file = workspace_.create(name, kCheckpointFormat);
    if (is_head) file->set_attributes({{"pieces", fmt::format("{}", fmt::join(pieces_, ","))}});
    WordWriter words(*file);
    FileOutput out(words);
    content(out);
    if (words.finish() == 0 && !is_head) return false;
    file->commit();
    return true;
  }

  GroupCheckpoints& group_;
  const Workspace& workspace_;
  std::string name_;
  SaveClock clock_;
  std::vector<std::string> pieces_;
};

GroupCheckpoints::GroupCheckpoints(const Workspace& workspace, std::string_view group,
                                   std::function<void()> before_save)
    : workspace_(workspace), name_("state-" + short_digest(group)), before_save_(std::move(before_save)) {
  if (const std::unique_ptr<TableFileReader> file = workspace.open_or_set_aside(name_, kCheckpointFormat)) {
    spent_earlier_ = std::chrono::milliseconds(file->attributes().integer("milliseconds"));
    has_files_ = true;
  }
}

std::unique_ptr<SavedState> GroupCheckpoints::open(std::string_view computation) {
  return std::make_unique<State>(*this, name_ + "-" + short_digest(computation));
}

void GroupCheckpoints::save_time() {
  if (before_save_) before_save_();
  const auto spent = spent_earlier_ +
                     std::chrono::duration_cast<std::chrono::milliseconds>(SaveClock::Clock::now() - start_);
  const std::unique_ptr<TableFileWriter> file = workspace_.create(name_, kCheckpointFormat);
  file->set_attributes({{"milliseconds", spent.count()}});
  file->commit();
  has_files_ = true;
}

void GroupCheckpoints::remove_files() const {
  if (has_files_) workspace_.remove_all(name_);
}

}  // namespace sylver
