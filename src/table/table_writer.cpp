#include <algorithm>
#include <cassert>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sylver/error.hpp"
#include "sylver/version.hpp"
#include "table/atomic_file.hpp"
#include "table/hdf5_support.hpp"

namespace sylver {
namespace {

constexpr hsize_t kChunkLength = 1 << 14;

bool has_failed_to_write = false;

// Time stamps would make equal files differ.
template <class List>
List without_times(List list) {
  H5Pset_obj_track_times(list.getId(), false);
  return list;
}

void create_group(const H5::Group& parent, const std::string& name) {
  const H5::PropList properties = without_times(H5::PropList(H5P_GROUP_CREATE));
  const hid_t group = H5Gcreate2(parent.getId(), name.c_str(), H5P_DEFAULT, properties.getId(), H5P_DEFAULT);
  if (group < 0 || H5Gclose(group) < 0) throw H5::Exception("", "creating " + name + " failed");
}

H5::DataSet create_dataset(const H5::Group& parent, const std::string& name, const H5::DataType& type,
                           Compression compression = Compression::on) {
  const H5::DSetCreatPropList properties = without_times(H5::DSetCreatPropList());
  properties.setChunk(1, &kChunkLength);
  if (compression == Compression::on) {
    properties.setShuffle();
    properties.setDeflate(1);
  }
  properties.setFletcher32();
  const hsize_t empty = 0;
  const hsize_t unlimited = H5S_UNLIMITED;
  return parent.createDataSet(name, type, H5::DataSpace(1, &empty, &unlimited), properties);
}

H5::DataSet create_scalar_column(const H5::Group& table, const ColumnSpec& column, Compression compression) {
  if (column.type == ColumnType::integer)
    return create_dataset(table, path_of(column), H5::PredType::STD_I64LE, compression);
  if (column.type == ColumnType::boolean && column.nullable)
    return create_dataset(table, path_of(column), H5::PredType::STD_I8LE);
  const H5::EnumType type{H5::IntType(H5::PredType::STD_I8LE)};
  std::int8_t code = 0;
  for (const std::string& label :
       column.type == ColumnType::label ? column.labels : std::vector<std::string>{"FALSE", "TRUE"}) {
    type.insert(label, &code);
    ++code;
  }
  return create_dataset(table, path_of(column), type);
}

template <class Element>
void extend(const H5::DataSet& dataset, const std::vector<Element>& values, const H5::DataType& type) {
  if (values.empty()) return;
  const hsize_t start = length_of(dataset);
  const hsize_t count = values.size();
  const hsize_t end = start + count;
  dataset.extend(&end);
  const H5::DataSpace space = dataset.getSpace();
  space.selectHyperslab(H5S_SELECT_SET, &count, &start);
  dataset.write(values.data(), type, H5::DataSpace(1, &count), space);
}

}  // namespace

bool has_any_write_failed() { return has_failed_to_write; }

struct TableFileWriter::State {
  State(const std::filesystem::path& path, const std::filesystem::path& scratch_folder)
      : output(path, scratch_folder) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  // After a failed write, closing fails too, and HDF5's destructors would print that. The handles are let go.
  ~State() {
    try {
      close();
    } catch (const H5::Exception&) {
      std::ignore = handles.release();
    }
  }

  struct Handles {
    H5::H5File file;
    /// Of the last table.
    std::vector<std::vector<H5::DataSet>> columns;
  };

  void write(const std::function<void()>& action) const {
    if (const std::optional<Failure> failure = failure_of(action)) {
      has_failed_to_write = true;
      output.fail(failure->of_system, "cannot be written (" + failure->cause + ")");
    }
  }

  void open() {
    handles->file.openFile(output.temporary().string(), H5F_ACC_RDWR, file_access());
    open_columns();
  }

  void open_columns() {
    for (const ColumnSpec& column : schema)
      handles->columns.push_back(open_column(handles->file, tables.back(), column));
  }

  // Destructors swallow errors, so everything is flushed and closed by hand.
  void close_columns() {
    if (!handles->columns.empty()) handles->file.flush(H5F_SCOPE_GLOBAL);
    for (std::vector<H5::DataSet>& datasets : handles->columns) {
      for (H5::DataSet& dataset : datasets) dataset.close();
    }
    handles->columns.clear();
  }

  void close() {
    close_columns();
    handles->file.close();
  }

  void set_attributes(const std::string& group_name, const Attributes& attributes) {
    H5::Group group = handles->file.openGroup(group_name);
    write_attributes(group, attributes);
  }

  void start_table(const std::string& name, const Schema& columns) {
    close_columns();
    tables.push_back(name);
    schema = columns;
    set_attributes("/", {{"tables", fmt::format("{}", fmt::join(tables, ","))}});
  }

  AtomicFile output;
  std::unique_ptr<Handles> handles = std::make_unique<Handles>();
  std::vector<std::string> tables;
  Schema schema;
};

TableFileWriter::TableFileWriter(const std::filesystem::path& path, const FileFormat& format,
                                 const std::filesystem::path& scratch_folder) {
  const H5::FileAccPropList access = file_access();
  state_ = std::make_unique<State>(path, scratch_folder);
  state_->write([&] {
    H5::H5File(state_->output.temporary().string(), H5F_ACC_EXCL, without_times(H5::FileCreatPropList()),
               access)
        .close();
    state_->open();
  });
  set_attributes({{"format", std::string(format.name)},
                  {"format_version", format.version},
                  {"program_version", std::string(version())},
                  {"program_commit", std::string(source_commit())}});
}

TableFileWriter::TableFileWriter(const std::filesystem::path& path, const TableFileReader& start,
                                 const std::filesystem::path& scratch_folder)
    : state_(std::make_unique<State>(path, scratch_folder)) {
  state_->output.fill_from(start.path());
  for (const TableInfo& table : start.tables()) {
    state_->tables.push_back(table.name);
    state_->schema = table.schema;
  }
  state_->write([&] { state_->open(); });
}

TableFileWriter::~TableFileWriter() = default;

void TableFileWriter::set_attributes(const Attributes& attributes) {
  state_->write([&] { state_->set_attributes("/", attributes); });
}

void TableFileWriter::set_table_attributes(const Attributes& attributes) {
  state_->write([&] { state_->set_attributes(state_->tables.back(), attributes); });
}

void TableFileWriter::add_table(const std::string& name, const Schema& schema, Compression compression) {
  state_->write([&] {
    state_->start_table(name, schema);
    create_group(state_->handles->file.openGroup("/"), name);
    const H5::Group table = state_->handles->file.openGroup(name);
    for (const ColumnSpec& column : schema) {
      if (column.is_variable && !table.nameExists("variables")) create_group(table, "variables");
      if (column.type == ColumnType::list) {
        create_group(table, column.name);
        create_dataset(table, column.name + "/values", H5::PredType::STD_I64LE).close();
        H5::DataSet offsets = create_dataset(table, column.name + "/offsets", H5::PredType::STD_I64LE);
        extend(offsets, std::vector<std::int64_t>{0}, H5::PredType::NATIVE_INT64);
        offsets.close();
      } else {
        H5::DataSet dataset = create_scalar_column(table, column, compression);
        if (column.nullable) write_attributes(dataset, {{"missing", stored_missing(column)}});
        dataset.close();
      }
    }
    state_->open_columns();
  });
  set_table_attributes({{"columns", fmt::format("{}", fmt::join(names_of(schema), ","))}});
}

void TableFileWriter::append(const Batch& batch) {
  state_->write([&] {
    for (std::size_t index = 0; index < batch.columns.size(); ++index) {
      const ColumnSpec& spec = state_->schema[index];
      const Column& column = batch.columns[index];
      const std::vector<H5::DataSet>& datasets = state_->handles->columns[index];
      assert((spec.type == ColumnType::list ? column.offsets.size() - 1 : column.values.size()) ==
             batch.rows);
      if (spec.type == ColumnType::list) {
        std::vector<std::int64_t> offsets(column.offsets.begin() + 1, column.offsets.end());
        const auto earlier_values = static_cast<std::int64_t>(length_of(datasets.front()));
        for (std::int64_t& offset : offsets) offset += earlier_values;
        extend(datasets.back(), offsets, H5::PredType::NATIVE_INT64);
      }
      if (spec.type == ColumnType::list || spec.type == ColumnType::integer) {
        extend(datasets.front(), column.values, H5::PredType::NATIVE_INT64);
      } else {
        std::vector<std::int8_t> codes(column.values.size());
        std::transform(column.values.begin(), column.values.end(), codes.begin(), [&](std::int64_t value) {
          return static_cast<std::int8_t>(value == kMissing ? stored_missing(spec) : value);
        });
        extend(datasets.front(), codes, datasets.front().getDataType());
      }
    }
  });
}

void TableFileWriter::copy_table(const TableFileReader& source, const TableInfo& table) {
  state_->write([&] {
    state_->start_table(table.name, {});
    // HDF5 1.10 crashes if a write fails while it copies.
    state_->handles->file.flush(H5F_SCOPE_GLOBAL);
    try {
      state_->output.require_room_for(source.state_->file.getFileSize());
    } catch (const FailedWrite&) {
      has_failed_to_write = true;
      throw;
    }
    const char* name = table.name.c_str();
    if (H5Ocopy(source.state_->file.getId(), name, state_->handles->file.getId(), name, H5P_DEFAULT,
                H5P_DEFAULT) < 0) {
      throw H5::Exception("", "copying from " + source.path().string() + " failed");
    }
  });
}

void TableFileWriter::publish_copy() {
  state_->write([&] { state_->close(); });
  AtomicFile copy(state_->output.target(), state_->output.temporary().parent_path());
  copy.fill_from(state_->output.temporary());
  copy.commit();
  state_->write([&] { state_->open(); });
}

void TableFileWriter::commit() {
  state_->write([&] { state_->close(); });
  state_->output.commit();
}

}  // namespace sylver
