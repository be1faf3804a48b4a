#include "job/store/work_checkpoints.hpp"

#include <random>
#include <utility>

#include <fmt/format.h>

#include "base/text/digest.hpp"
#include "base/text/strings.hpp"
#include "table/atomic_file.hpp"
#include "table/word_stream.hpp"

namespace sylver {
namespace {

constexpr std::string_view kPrefix = "state-";
constexpr std::size_t kDigestLength = 24;

std::string short_digest(std::string_view text) {
  return replace_all(digest_of(text), "-", "").substr(0, kDigestLength);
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

class WorkCheckpoints::State final : public SavedState {
 public:
  State(WorkCheckpoints& all, std::string_view computation)
      : all_(all),
        workspace_(all.workspace_),
        computation_(computation),
        digest_(short_digest(computation)),
        name_(fmt::format("{}{}.{}", kPrefix, digest_, all.role_)),
        // A save takes time in proportion to the wait before it, so a long wait would only make the next
        // longer.
        clock_(workspace_.options().save_every, std::chrono::minutes(1)) {}

  bool is_due() const override { return has_room_ && clock_.is_due(); }

  // A piece counts only once the head names it. Its name is unique, in case two processes do the same work.
  void save(const Write& finished, const Write& current) override {
    if (!has_room_) return;
    clock_.time([&] {
      all_.save_results();
      try {
        const std::string piece = fmt::format("{}-{:08x}", name_, std::random_device()());
        if (write(piece, finished, false)) pieces_.push_back(piece);
        write(name_, current, true);
      } catch (const NoRoom& full) {
        // The last state stays whole, until facts or rows need its room.
        has_room_ = false;
        return workspace_.notice(full.what() + std::string("; the sweep makes no more checkpoints"));
      }
      const std::string earlier = std::exchange(all_.heads_[digest_], {name_, computation_}).file;
      if (!earlier.empty() && earlier != name_) workspace_.remove(earlier);
    });
  }

  void load(const Read& finished, const Read& current) override {
    if (!all_.heads_.contains(digest_)) return;
    const std::unique_ptr<TableFileReader> head = workspace_.open_state(all_.heads_.at(digest_).file);
    if (!head) return discard();
    pieces_ = split(head->attributes().text("pieces"), ',');
    std::erase(pieces_, "");
    for (const std::string& piece : pieces_) {
      if (!exists(workspace_.file(piece)))
        workspace_.notice(workspace_.file(piece).string() + " is missing; its work will be done again");
      if (!workspace_.open_state(piece)) return discard();
    }
    for (const std::string& piece : pieces_) {
      const TableFileReader file(workspace_.file(piece), kCheckpointFormat);
      FileInput in(file);
      finished(in);
    }
    FileInput in(*head);
    current(in);
    clock_.restart();
  }

  void discard() override {
    const auto head = all_.heads_.find(digest_);
    if (head == all_.heads_.end() && pieces_.empty()) return;
    all_.save_results();
    if (head != all_.heads_.end()) workspace_.remove(all_.heads_.extract(head).mapped().file);
    for (const std::string& piece : std::exchange(pieces_, {})) {
      if (piece.starts_with(kPrefix) && piece.find('/') == std::string::npos) workspace_.remove(piece);
    }
  }

 private:
  bool write(const std::string& name, const Write& content, bool is_head) const {
    const std::unique_ptr<TableFileWriter> file = workspace_.create(name, kCheckpointFormat);
    if (is_head)
      file->set_attributes(
          {{"computation", computation_}, {"pieces", fmt::format("{}", fmt::join(pieces_, ","))}});
    WordWriter words(*file);
    FileOutput out(words);
    content(out);
    if (words.finish() == 0 && !is_head) return false;
    file->commit();
    return true;
  }

  WorkCheckpoints& all_;
  const Workspace& workspace_;
  std::string computation_;
  std::string digest_;
  std::string name_;
  SaveClock clock_;
  std::vector<std::string> pieces_;
  bool has_room_ = true;
};

WorkCheckpoints::WorkCheckpoints(const Workspace& workspace, std::string role)
    : workspace_(workspace), role_(std::move(role)) {
  if (role_ == "merge") return;
  for (const std::string& file : workspace.names(kPrefix)) find_head(file);
}

void WorkCheckpoints::find_head(const std::string& file) {
  const std::string first = file.substr(kPrefix.size(), kDigestLength);
  const std::string rest = file.substr(kPrefix.size() + first.size());
  if (rest.starts_with('-') && rest.size() == 1 + kDigestLength) {
    // In release 1.1 each work group had such a state. The group tells them apart.
    const std::string name = "finite outcomes";
    if (rest.substr(1) != short_digest(name)) return pass_over_old_state(file);
    const std::string computation = fmt::format("{} {}", name, first);
    heads_[short_digest(computation)] = {file, computation};
    return;
  }
  const bool is_own = rest == "." + role_;
  const bool is_of_shard = rest.starts_with(".shard-") && split(rest, '-').size() == 4;
  if (!is_own && rest != ".whole" && !(is_of_shard && role_ == "whole")) return;
  const std::unique_ptr<TableFileReader> head = workspace_.open_state(file, Workspace::Checksums::attributes);
  if (!head) return;
  const std::string computation = head->attributes().text("computation");
  if (computation.find("sweep to genus ") != std::string::npos) return pass_over_old_state(file);
  if (is_own || !heads_.contains(first)) heads_[first] = {file, computation};
}

// Releases before 1.3 had other engines, whose states are of no use to these.
void WorkCheckpoints::pass_over_old_state(const std::string& head) const {
  workspace_.notice(workspace_.file(head).string() +
                    " is an unfinished search of an earlier release; its work will be done again");
  for (const std::string& piece : workspace_.names(head + "-")) workspace_.remove(piece);
  workspace_.remove(head);
}

std::unique_ptr<SavedState> WorkCheckpoints::open(std::string_view computation) {
  return std::make_unique<State>(*this, prefix_ + std::string(computation));
}

bool WorkCheckpoints::has(std::string_view computation) const {
  return !heads_.empty() && heads_.contains(short_digest(prefix_ + std::string(computation)));
}

std::vector<std::string> WorkCheckpoints::stored(std::string_view prefix) const {
  std::vector<std::string> names;
  for (const auto& [digest, head] : heads_) {
    if (head.computation.starts_with(prefix_ + std::string(prefix)))
      names.push_back(head.computation.substr(prefix_.size()));
  }
  return names;
}

std::vector<std::string> WorkCheckpoints::own_files() const {
  std::vector<std::string> files = workspace_.names(kPrefix);
  std::erase_if(files, [&](const std::string& file) {
    return !file.ends_with("." + role_) && file.find("." + role_ + "-") == std::string::npos;
  });
  return files;
}

std::uint64_t WorkCheckpoints::own_bytes() const {
  std::uint64_t sum = 0;
  for (const std::string& file : own_files()) {
    std::error_code is_gone;
    const std::uintmax_t bytes = file_size(workspace_.file(file), is_gone);
    sum += is_gone ? 0 : bytes;
  }
  return sum;
}

bool WorkCheckpoints::remove_own() const {
  const bool had_packs = workspace_.remove_pack_files(role_);
  const std::vector<std::string> files = own_files();
  for (const std::string& file : files) workspace_.remove(file);
  return had_packs || !files.empty();
}

}  // namespace sylver
