#include <algorithm>
#include <array>
#include <fstream>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "sylver/error.hpp"
#include "table/hdf5_support.hpp"

namespace sylver {
namespace {

constexpr std::int64_t kRowsPerBatch = 1 << 15;

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw H5::Exception("", otherwise);
}

[[noreturn]] void report(const std::filesystem::path& path, const Failure& failure) {
  if (failure.is_marked_open) {
    throw FileError(
        fmt::format("{0}: the file is marked as open for writing, by a program such as R that has it open or "
                    "has crashed. "
                    "Close that program; if the mark stays, remove it with: h5clear -s {0}",
                    path.string()));
  }
  if (failure.of_system)
    throw FileError(fmt::format("{}: cannot be read ({})", path.string(), failure.cause));
  throw DamagedFile(fmt::format("{}: the file is damaged ({})", path.string(), failure.cause));
}

void read_guarded(const std::filesystem::path& path, const std::function<void()>& action) {
  if (const std::optional<Failure> failure = failure_of(action)) report(path, *failure);
}

std::vector<std::string> names_in(const Attributes& attributes, std::string_view list) {
  const std::string names = attributes.text(list);
  return names.empty() ? std::vector<std::string>() : split(names, ',');
}

ColumnSpec describe_column(const H5::Group& table, const std::string& name) {
  ColumnSpec column{name};
  column.is_variable = !table.nameExists(name);
  if (table.childObjType(path_of(column)) == H5O_TYPE_GROUP) {
    column.type = ColumnType::list;
    return column;
  }
  const H5::DataSet dataset = table.openDataSet(path_of(column));
  column.nullable = dataset.attrExists("missing");
  if (dataset.getTypeClass() == H5T_ENUM) {
    const H5::EnumType type = dataset.getEnumType();
    require(type.getSize() == 1, name + " has codes of the wrong size");
    for (int code = 0; code < type.getNmembers(); ++code) {
      auto byte = static_cast<std::int8_t>(code);
      column.labels.push_back(type.nameOf(&byte, 64));
    }
    column.type =
        column.labels == std::vector<std::string>{"FALSE", "TRUE"} ? ColumnType::boolean : ColumnType::label;
  } else if (dataset.getDataType().getSize() == 1) {
    column.type = ColumnType::boolean;
  }
  return column;
}

TableInfo describe_table(const H5::H5File& file, const std::string& name) {
  const H5::Group group = file.openGroup(name);
  TableInfo table{name, {}, 0, read_attributes(group)};
  for (const std::string& column_name : names_in(table.attributes, "columns")) {
    const ColumnSpec& column = table.schema.emplace_back(describe_column(group, column_name));
    const bool is_list = column.type == ColumnType::list;
    const auto length = static_cast<std::int64_t>(
        length_of(group.openDataSet(path_of(column) + (is_list ? "/offsets" : ""))));
    const std::int64_t rows = length - (is_list ? 1 : 0);
    require(rows >= 0 && (table.schema.size() == 1 || rows == table.rows),
            "the columns of " + name + " differ in length");
    table.rows = rows;
  }
  return table;
}

std::vector<std::int64_t> read_range(const H5::DataSet& dataset, hsize_t start, hsize_t count) {
  const H5::DataSpace space = dataset.getSpace();
  require(
      space.getSimpleExtentNdims() == 1 && start <= length_of(dataset) && count <= length_of(dataset) - start,
      "a list reaches beyond its values");
  std::vector<std::int64_t> values(count);
  if (count == 0) return values;
  space.selectHyperslab(H5S_SELECT_SET, &count, &start);
  if (dataset.getTypeClass() == H5T_ENUM) {
    require(dataset.getDataType().getSize() == 1, "a list holds labels");
    std::vector<std::int8_t> codes(count);
    dataset.read(codes.data(), dataset.getDataType(), H5::DataSpace(1, &count), space);
    std::copy(codes.begin(), codes.end(), values.begin());
  } else {
    dataset.read(values.data(), H5::PredType::NATIVE_INT64, H5::DataSpace(1, &count), space);
  }
  return values;
}

Column read_column(const ColumnSpec& spec, const std::vector<H5::DataSet>& datasets, hsize_t start,
                   hsize_t count) {
  Column column;
  if (spec.type == ColumnType::list) {
    column.offsets = read_range(datasets.back(), start, count + 1);
    const std::int64_t first = column.offsets.front();
    require(first >= 0 && std::is_sorted(column.offsets.begin(), column.offsets.end()),
            spec.name + " has offsets out of order");
    column.values = read_range(datasets.front(), first, column.offsets.back() - first);
    for (std::int64_t& offset : column.offsets) offset -= first;
    return column;
  }
  column.values = read_range(datasets.front(), start, count);
  if (spec.type == ColumnType::label) {
    const auto is_code = [&](std::int64_t code) { return code >= 0 && code < std::ssize(spec.labels); };
    require(std::all_of(column.values.begin(), column.values.end(), is_code),
            spec.name + " has a code with no label");
  }
  if (spec.nullable) std::replace(column.values.begin(), column.values.end(), stored_missing(spec), kMissing);
  return column;
}

// For a file that HDF5 cannot open.
bool holds_text(const std::filesystem::path& path) {
  std::array<char, 64> start{};
  std::ifstream file(path, std::ios::binary);
  file.read(start.data(), start.size());
  if (const std::error_code error(errno, std::generic_category()); !file.is_open() || file.bad())
    report(path, {error.message(), error});
  const std::string_view text(start.data(), file.gcount());
  return !text.empty() && text.front() != '\x89' && text.find('\0') == std::string_view::npos;
}

Attributes open_file(H5::H5File& file, const std::filesystem::path& path, std::string_view expected) {
  if (std::error_code error; !is_regular_file(path, error)) {
    if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory)
      report(path, {error.message(), error});
    throw InputError(fmt::format("{}: {}", path.string(), error ? error.message() : "this is not a file"));
  }
  const auto open_with = [&](const H5::FileAccPropList& access) {
    return failure_of([&] { file.openFile(path.string(), H5F_ACC_RDONLY, access); });
  };
  // Where this process has the file open already, as through h5py, HDF5 insists on the same way of locking.
  if (const std::optional<Failure> failure = open_with(file_access());
      failure && open_with(H5::FileAccPropList::DEFAULT)) {
    if (failure->of_system || !holds_text(path)) report(path, *failure);
    throw TextInPlaceOfTables(
        fmt::format("{}: this is a text file, but a {} in HDF5 was expected", path.string(), expected));
  }
  Attributes attributes;
  read_guarded(path, [&] { attributes = read_attributes(file.openGroup("/")); });
  if (attributes.text("format").empty()) throw InputError(path.string() + ": sylver did not write this file");
  return attributes;
}

}  // namespace

std::string format_of(const std::filesystem::path& path, std::string_view expected) {
  file_access();
  H5::H5File file;
  return open_file(file, path, expected).text("format");
}

TableFileReader::TableFileReader(const std::filesystem::path& path, const FileFormat& format) {
  file_access();
  state_ = std::make_unique<State>();
  state_->path = path;
  state_->attributes = open_file(state_->file, path, format.name);
  if (attributes().text("format") != format.name) {
    throw InputError(
        fmt::format("{}: this is a {}, not a {}", path.string(), attributes().text("format"), format.name));
  }
  if (const std::int64_t version = attributes().integer("format_version"); version > format.version) {
    throw InputError(
        fmt::format("{}: its format is version {}, and this sylver reads up to {}; use a later release",
                    path.string(), version, format.version));
  }
  for (const std::string& name : table_names()) state_->tables.push_back({name, {}, 0, {}});
  state_->is_described.resize(state_->tables.size());
}

TableFileReader::TableFileReader(TableFileReader&&) noexcept = default;
TableFileReader::~TableFileReader() = default;

const std::filesystem::path& TableFileReader::path() const { return state_->path; }
const Attributes& TableFileReader::attributes() const { return state_->attributes; }
std::vector<std::string> TableFileReader::table_names() const { return names_in(attributes(), "tables"); }

const TableInfo& TableFileReader::described(std::size_t index) const {
  TableInfo& table = state_->tables[index];
  if (!state_->is_described[index])
    read_guarded(path(), [&] { table = describe_table(state_->file, table.name); });
  state_->is_described[index] = true;
  return table;
}

const std::vector<TableInfo>& TableFileReader::tables() const {
  for (std::size_t index = 0; index < state_->tables.size(); ++index) described(index);
  return state_->tables;
}

const TableInfo* TableFileReader::find(std::string_view name) const {
  const auto found = std::ranges::find(state_->tables, name, &TableInfo::name);
  return found == state_->tables.end() ? nullptr : &described(found - state_->tables.begin());
}

const TableInfo& TableFileReader::table(std::string_view name) const {
  if (const TableInfo* found = find(name)) return *found;
  throw InputError(fmt::format("{}: no table is named {}; {}", path().string(), in_quotes(name),
                               suggestion(name, table_names())));
}

Batch TableFileReader::read(const TableInfo& table, std::int64_t start, std::int64_t most_rows) const {
  Batch batch(table.schema);
  batch.rows = std::min(most_rows, table.rows - start);
  read_guarded(path(), [&] {
    for (std::size_t index = 0; index < table.schema.size(); ++index) {
      const ColumnSpec& column = table.schema[index];
      batch.columns[index] =
          read_column(column, open_column(state_->file, table.name, column), start, batch.rows);
    }
  });
  return batch;
}

void TableFileReader::for_each_batch(const TableInfo& table,
                                     const std::function<void(const Batch&)>& visit) const {
  for (std::int64_t start = 0; start < table.rows; start += kRowsPerBatch)
    visit(read(table, start, kRowsPerBatch));
}

void TableFileReader::check() const {
  for (const TableInfo& table : tables()) for_each_batch(table, [](const Batch&) {});
}

bool holds_tables(const std::filesystem::path& path) {
  try {
    if (std::error_code absent; !is_regular_file(path, absent) || file_size(path, absent) == 0) return false;
    format_of(path, "result, proof or file of facts");
    return true;
  } catch (const TextInPlaceOfTables&) {
    return false;
  }
}

}  // namespace sylver
