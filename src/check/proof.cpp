#include "proof.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <string_view>

#include <hdf5.h>

namespace check {
namespace {

// After HDF5 has failed. It leaves ENOENT behind when it looks for plugins.
void require_no_system_error() {
  if (errno != 0 && errno != ENOENT)
    throw NotChecked(text("the file cannot be read: ", std::strerror(errno)));
}

template <class... Pieces>
void require_intact(bool condition, const Pieces&... cause) {
  require(condition, "the file is damaged: ", cause...);
}

// An open HDF5 object, with a name for messages.
struct Handle {
  hid_t id;
  std::string name;

  Handle(hid_t opened, std::string called) : id(opened), name(std::move(called)) { succeeds(id >= 0); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { H5Idec_ref(id); }
  void succeeds(bool success) const {
    if (!success) require_no_system_error();
    require_intact(success, name, " cannot be read");
  }
};

// Follows hard links only: any other could lead out of the file.
Handle open_child(const Handle& group, const char* child) {
  const std::string name = text(group.name, group.name == "/" ? "" : "/", child);
  H5L_info_t link;
  const bool is_found = H5Lget_info(group.id, child, &link, H5P_DEFAULT) >= 0;
  if (!is_found) require_no_system_error();
  require_intact(is_found, name, " is missing");
  require(link.type == H5L_TYPE_HARD, name, " is a link, which a proof may not have");
  return {H5Oopen(group.id, child, H5P_DEFAULT), name};
}

void require_plain_storage(const Handle& storage) {
  require(H5Pget_layout(storage.id) != H5D_VIRTUAL && H5Pget_external_count(storage.id) == 0, storage.name,
          " has external or virtual storage, which a proof may not have");
  for (int i = 0; i < H5Pget_nfilters(storage.id); ++i) {
    const H5Z_filter_t filter = H5Pget_filter2(storage.id, i, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
    require(filter == H5Z_FILTER_SHUFFLE || filter == H5Z_FILTER_DEFLATE || filter == H5Z_FILTER_FLETCHER32,
            storage.name, " has a filter other than shuffle, deflate and Fletcher-32");
  }
}

template <class T = Number>
Vector<T> read_column(const Handle& group, const char* column) {
  const Handle dataset = open_child(group, column);
  const Handle storage(H5Dget_create_plist(dataset.id), dataset.name);
  require_plain_storage(storage);
  const Handle type(H5Dget_type(dataset.id), dataset.name);
  const Handle space(H5Dget_space(dataset.id), dataset.name);
  const H5T_class_t kind = H5Tget_class(type.id);
  require_intact((kind == H5T_INTEGER || kind == H5T_ENUM) && H5Tget_size(type.id) <= 8 &&
                     H5Sget_simple_extent_ndims(space.id) == 1,
                 dataset.name, " is not a column of integers");
  hsize_t length = 0;
  dataset.succeeds(H5Sget_simple_extent_dims(space.id, &length, nullptr) == 1);
  if (length == 0) return {};

  // The library needs room for one chunk, and some kilobytes for each. That is charged, but never touched.
  Vector<char> library_room;
  if (H5Pget_layout(storage.id) == H5D_CHUNKED) {
    hsize_t chunk = 0;
    dataset.succeeds(H5Pget_chunk(storage.id, 1, &chunk) == 1 && chunk > 0);
    library_room.reserve(size_product(chunk, 8) + size_product(length / chunk, 8192));
  }
  Vector<T> values(size_product(length, 1));
  // Unsigned numbers keep their bits, where a conversion would clip them.
  const hid_t native = H5Tget_sign(type.id) == H5T_SGN_NONE ? H5T_NATIVE_UINT64 : H5T_NATIVE_INT64;
  dataset.succeeds(H5Dread(dataset.id, native, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()) >= 0);
  return values;
}

template <class T = Number>
ListColumn<T> read_list(const Handle& table, const char* column) {
  const Handle group = open_child(table, column);
  ListColumn<T> list;
  list.offsets = read_column(group, "offsets");
  list.values = read_column<T>(group, "values");
  require_intact(!list.offsets.empty() && list.offsets.front() == 0 && std::ranges::is_sorted(list.offsets) &&
                     list.offsets.back() == std::ssize(list.values),
                 "the offsets of ", group.name, " do not ascend from 0 to the number of values");
  return list;
}

template <class First, class... Others>
void require_equal_lengths(const Handle& table, const First& first, const Others&... others) {
  require_intact(((std::ssize(first) == std::ssize(others)) && ...), "the columns of ", table.name,
                 " differ in length");
}

CaseTable read_cases(const Handle& table, const char* index, const char* moves) {
  CaseTable cases{read_column(table, index),
                  read_column(table, "outcome"),
                  read_column(table, "moves_complete"),
                  {},
                  read_list(table, moves)};
  require_equal_lengths(table, cases.index, cases.outcome, cases.moves_complete, cases.moves_plus);
  return cases;
}

FamilyTables read_family(const Handle& file) {
  FamilyTables tables;
  const Handle family = open_child(file, "family");
  tables.n = read_column(family, "n");
  tables.plus = read_column(family, "plus");
  require_equal_lengths(family, tables.n, tables.plus);

  const Handle periodicity = open_child(file, "periodicity");
  const Vector<Number> period = read_column(periodicity, "period");
  const Vector<Number> from = read_column(periodicity, "from");
  require_intact(period.size() == 1 && from.size() == 1, "the periodicity is not one row");
  tables.period = period[0];
  tables.from = from[0];

  tables.exceptions = read_cases(open_child(file, "exceptions"), "n", "winning_moves");
  const Handle residues = open_child(file, "residues");
  tables.residues = read_cases(residues, "residue", "moves_plus");
  tables.residues.moves_n = read_list(residues, "moves_n");
  require_intact(tables.residues.moves_n.offsets == tables.residues.moves_plus.offsets,
                 "moves_n and moves_plus differ in length");
  return tables;
}

// An attribute of the root as text. It is empty unless the attribute is one value of the given class.
std::string read_attribute(const Handle& file, const char* name, H5T_class_t kind) {
  const htri_t exists = H5Aexists(file.id, name);
  file.succeeds(exists >= 0);
  if (exists == 0) return "";
  const Handle attribute(H5Aopen(file.id, name, H5P_DEFAULT), name);
  const Handle type(H5Aget_type(attribute.id), name);
  const Handle space(H5Aget_space(attribute.id), name);
  if (H5Tget_class(type.id) != kind || H5Sget_simple_extent_npoints(space.id) != 1) return "";
  if (kind == H5T_INTEGER) {
    Number value = 0;
    attribute.succeeds(H5Aread(attribute.id, H5T_NATIVE_INT64, &value) >= 0);
    return text(value);
  }
  if (H5Tis_variable_str(type.id) > 0) {
    char* characters = nullptr;
    attribute.succeeds(H5Aread(attribute.id, type.id, static_cast<void*>(&characters)) >= 0);
    const std::unique_ptr<char, herr_t (*)(void*)> owner(characters, H5free_memory);
    return characters == nullptr ? "" : characters;
  }
  Vector<char> characters(size_product(H5Tget_size(type.id), 1) + 1);
  attribute.succeeds(H5Aread(attribute.id, type.id, characters.data()) >= 0);
  const std::string padded = characters.data();
  return padded.substr(0, padded.find_last_not_of(' ') + 1);
}

Handle open_file(const std::string& path) {
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  H5PLset_loading_state(0);
  // A proof never changes, and some shared file systems cannot lock.
  const Handle access(H5Pcreate(H5P_FILE_ACCESS), path);
  H5Pset_file_locking(access.id, false, true);
  errno = 0;
  const hid_t id = H5Fopen(path.c_str(), H5F_ACC_RDONLY, access.id);
  if (id >= 0) {
    errno = 0;
    return {id, "/"};
  }
  require_no_system_error();
  // What there is of the signature tells a damaged proof from another format.
  constexpr std::string_view signature = "\211HDF\r\n\032\n";
  std::ifstream in(path, std::ios::binary);
  if (!in) throw BadUsage(text(path, " cannot be opened"));
  std::string start(signature.size(), '\0');
  start.resize(in.read(start.data(), std::ssize(start)).gcount());
  // In superblocks of version 3, these bits of the twelfth byte say that a writer has the file open.
  constexpr int marks_of_writer = 5;
  std::string versions_and_marks(4, '\0');
  in.read(versions_and_marks.data(), 4);
  if (start == signature && versions_and_marks[0] == 3 && (versions_and_marks[3] & marks_of_writer) != 0)
    throw NotChecked(
        text("the file is marked as open for writing; if no program has it open, run h5clear -s ", path));
  require(!signature.starts_with(start), "the file is damaged or truncated: HDF5 cannot open it");
  throw BadUsage(text(path, " is not a sylver proof"));
}

}  // namespace

Proof read_proof(const std::string& path) {
  const Handle file = open_file(path);
  if (read_attribute(file, "format", H5T_STRING) != "sylver proof") {
    throw BadUsage(text(path, " is not a sylver proof"));
  }
  const std::string version = read_attribute(file, "format_version", H5T_INTEGER);
  require_intact(!version.empty(), "it has no format version");
  if (version != "1" && version != "2" && version != "3" && version != "4") {
    throw BadUsage(text(path, " has format version ", version, ", and this checker reads versions 1 to 4"));
  }
  Proof proof;
  if (version >= "4" && H5Lexists(file.id, "family", H5P_DEFAULT) > 0) proof.family = read_family(file);

  const Handle statement = open_child(file, "statement");
  proof.statement.position = read_list(statement, "position");
  proof.statement.outcome = read_column(statement, "outcome");
  require_equal_lengths(statement, proof.statement.position, proof.statement.outcome);
  proof.statement.is_of_table =
      version == "2" || (version >= "3" && H5Lexists(statement.id, "winning_moves", H5P_DEFAULT) > 0);
  if (proof.statement.is_of_table) {
    proof.statement.winning_moves = read_list(statement, "winning_moves");
    require_equal_lengths(statement, proof.statement.position, proof.statement.winning_moves);
    require_intact(!proof.statement.outcome.empty() || proof.family.has_value(), "the statement has no rows");
  } else {
    require_intact(proof.statement.outcome.size() == 1, "the statement is not one row");
  }

  const Handle assertions = open_child(file, "claims");
  proof.assertions.allows_stealing = version >= "3";
  proof.assertions.position = read_list(assertions, "position");
  proof.assertions.premises = read_list(assertions, "premises");
  proof.assertions.rule = read_column(assertions, "rule");
  proof.assertions.move = read_column(assertions, "move");
  require_equal_lengths(assertions, proof.assertions.position, proof.assertions.premises,
                        proof.assertions.rule, proof.assertions.move);

  const Handle members = open_child(file, "members");
  proof.members.gaps = read_list<Word>(members, "gaps");
  proof.members.replies = read_list(members, "replies");
  require_equal_lengths(members, proof.members.gaps, proof.members.replies);

  const Handle parts = open_child(file, "even_parts");
  proof.even_parts.position = read_list(parts, "position");
  proof.even_parts.rows = read_column(parts, "rows");
  proof.even_parts.period = read_column(parts, "period");
  proof.even_parts.period_start = read_column(parts, "period_start");
  require_equal_lengths(parts, proof.even_parts.position, proof.even_parts.rows, proof.even_parts.period,
                        proof.even_parts.period_start);
  return proof;
}

}  // namespace check
