#include "job/store/workspace.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "engine/shelf/scratch_folder.hpp"
#include "facts/fact_file.hpp"
#include "table/atomic_file.hpp"

namespace sylver {
namespace {

// The folder may be a link to one that holds the user's own files.
bool is_ours(const std::filesystem::path& file, const std::vector<std::string_view>& formats) {
  try {
    return std::ranges::count(formats, format_of(file, "")) > 0;
  } catch (const std::runtime_error&) {
    return false;
  }
}

std::unique_ptr<TableFileReader> open_tables(const std::filesystem::path& file, const FileFormat& format) {
  try {
    return exists(file) ? std::make_unique<TableFileReader>(file, format) : nullptr;
  } catch (const TextInPlaceOfTables&) {
    throw DamagedFile(file.string() + ": the file is damaged (it holds text)");
  }
}

}  // namespace

std::string name_of(const Shard& shard) { return fmt::format("shard-{}-of-{}", shard.index, shard.count); }

Workspace::Workspace(const Job& job, const JobOptions& options)
    : job_(job), options_(options), folder_(job.output.string() + ".work") {}

std::vector<std::string> names_in_folder(const std::filesystem::path& folder, std::string_view prefix) {
  std::vector<std::string> found;
  std::error_code error;
  const std::filesystem::directory_iterator entries(folder, error);
  if (error && error != std::errc::no_such_file_or_directory)
    throw FileError(fmt::format("{}: cannot be read ({})", folder.string(), error.message()));
  for (const auto& entry : entries) {
    const std::string name = entry.path().stem();
    if (entry.path().extension() == ".h5" && name.starts_with(prefix)) found.push_back(name);
  }
  std::sort(found.begin(), found.end());
  return found;
}

void Workspace::notice(const std::string& message) const {
  if (options_.notice) options_.notice(message);
}

void Workspace::lock(const std::string& role) {
  bool has_waited = false;
  presence_.emplace(folder_, role, [&] {
    if (!std::exchange(has_waited, true))
      notice(fmt::format("another process is working on {} in {}; waiting for it", role, folder_.string()));
    if (options_.stop.stop_requested()) throw Stopped();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  });
}

bool Workspace::has_started_shards(int count) const {
  const std::string ending = fmt::format("-of-{}", count);
  return std::ranges::any_of(std::filesystem::directory_iterator(folder_), [&](const auto& entry) {
    const std::filesystem::path& path = entry.path();
    return (path.extension() == ".h5" ? path.stem() : path.filename()).string().ends_with(ending);
  });
}

std::unique_ptr<TableFileReader> Workspace::open(const std::string& name, const FileFormat& format) const {
  std::unique_ptr<TableFileReader> reader = open_tables(file(name), format);
  if (!reader) return nullptr;
  if (reader->attributes().text("job") != job_.identity) {
    throw ForeignFile(fmt::format(
        "{} belongs to a different job ({}); choose another --output, or --overwrite that job's work",
        file(name).string(), reader->attributes().text("configuration_name")));
  }
  reader->check();
  return reader;
}

void Workspace::set_damaged_aside(const std::filesystem::path& path, const DamagedFile& damage) const {
  const std::filesystem::path aside = set_aside(path, "damaged");
  if (!aside.empty())
    notice(fmt::format("{}; it is set aside as {}, and its work will be done again", damage.what(),
                       aside.string()));
}

std::unique_ptr<TableFileReader> Workspace::open_or_set_aside(const std::string& name,
                                                              const FileFormat& format) const {
  try {
    return open(name, format);
  } catch (const DamagedFile& damage) {
    set_damaged_aside(file(name), damage);
  } catch (const ForeignFile&) {
    if (!options_.overwrite) throw;
    remove(name);
  }
  return nullptr;
}

std::unique_ptr<TableFileReader> Workspace::open_state(const std::string& name, Checksums check) const {
  try {
    std::unique_ptr<TableFileReader> reader = open_tables(file(name), kCheckpointFormat);
    if (reader && check == Checksums::all) reader->check();
    return reader;
  } catch (const DamagedFile& damage) {
    set_damaged_aside(file(name), damage);
    return nullptr;
  }
}

std::unique_ptr<TableFileWriter> Workspace::create(const std::string& name, const FileFormat& format) const {
  auto writer = std::make_unique<TableFileWriter>(file(name), format, scratch_folder());
  writer->set_attributes({{"job", job_.identity}, {"configuration_name", job_.configuration.name}});
  return writer;
}

std::unique_ptr<TableFileWriter> Workspace::create_output() const {
  auto writer = std::make_unique<TableFileWriter>(job_.output, kResultFormat, scratch_folder());
  writer->set_attributes({{"job", job_.identity},
                          {"configuration", job_.configuration.text},
                          {"limits", describe(job_.limits)}});
  return writer;
}

std::unique_ptr<TableFileWriter> Workspace::extend(const std::string& name,
                                                   const TableFileReader& start) const {
  return std::make_unique<TableFileWriter>(file(name), start, scratch_folder());
}

void Workspace::remove(const std::string& name) const {
  std::error_code ignored;
  std::filesystem::remove(file(name), ignored);
}

void Workspace::remove_all(std::string_view prefix) const {
  for (const std::string& name : names(prefix)) {
    if (is_ours(file(name), {kCheckpointFormat.name, kShardFormat.name, kPlanFormat.name})) remove(name);
  }
}

void Workspace::remove_states() const {
  remove_all("state-");
  remove_pack_files("whole");
}

bool Workspace::remove_pack_files(const std::string& role) const {
  const bool had_any = exists(packs_folder(false)) || exists(packs_folder(true));
  for (const bool of_check : {false, true}) remove_scratch_files(packs_folder(of_check), role);
  return had_any;
}

void Workspace::remove_facts() const {
  std::error_code ignored;
  const std::filesystem::path facts = folder_ / "facts";
  if (std::ranges::any_of(job_.facts, [&](const auto& store) { return equivalent(store, facts, ignored); }))
    return;
  if (is_symlink(facts, ignored)) return;
  for (const auto& entry : std::filesystem::directory_iterator(facts, ignored)) {
    if (entry.path().filename().string().starts_with(".sylver-") ||
        is_ours(entry.path(), {kFactsFormat.name}))
      std::filesystem::remove(entry.path(), ignored);
  }
  std::filesystem::remove(facts, ignored);
}

void Workspace::close_down(Leave leave) {
  if (!presence_.value().leave_as_last()) return;
  std::error_code ignored;
  std::filesystem::remove(folder_ / "steps", ignored);
  for (const char* prefix : {"shard-", "table-", "plan", "afresh-"}) remove_all(prefix);
  if (leave == Leave::nothing) {
    remove_all();
    remove_states();
    remove_facts();
  }
  presence_->remove_locks();
  // A link to a folder elsewhere stays, for the next job.
  if (!is_symlink(folder_, ignored)) std::filesystem::remove(folder_, ignored);
}

void Workspace::check_output() const {
  const auto check = [&](const std::string&) { check_writable(job_.output, false); };
  job_.output_place ? job_.output_place->parse(check) : check("");
  check_output_is_ours();
}

void Workspace::check_output_is_ours() const {
  if (!exists(job_.output) || options_.overwrite) return;
  const std::string advice = "; choose another --output, or --overwrite it";
  std::string identity;
  try {
    identity = TableFileReader(job_.output, kResultFormat).attributes().text("job");
  } catch (const InputError& error) {
    throw InputError(error.what() + advice);
  } catch (const DamagedFile& damage) {
    throw InputError(damage.what() + advice);
  }
  if (identity != job_.identity) {
    throw InputError(job_.output.string() +
                     " holds another job's result, whose tables have other rows or questions" + advice +
                     " (--reuse can take its rows over)");
  }
}

std::optional<StoredFile> Workspace::find_output() const {
  check_output_is_ours();
  if (!exists(job_.output) || options_.overwrite) return std::nullopt;
  try {
    return StoredFile(TableFileReader(job_.output, kResultFormat), kResultFormat);
  } catch (const DamagedFile& damage) {
    !presence_ ? notice(damage.what()) : set_damaged_aside(job_.output, damage);
    return std::nullopt;
  }
}

}  // namespace sylver
