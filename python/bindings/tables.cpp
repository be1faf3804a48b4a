#include <array>

#include "bindings.hpp"

namespace sylver::python {
namespace {

/// Millions of new lists would set the collector off again and again, and they hold no cycles.
class PausedCollector {
 public:
  PausedCollector() : was_enabled_(PyGC_Disable() != 0) {}
  PausedCollector(const PausedCollector&) = delete;
  PausedCollector& operator=(const PausedCollector&) = delete;
  ~PausedCollector() {
    if (was_enabled_) PyGC_Enable();
  }

 private:
  bool was_enabled_;
};

py::list list_of(std::span<const std::int64_t> numbers) {
  py::list list(numbers.size());
  for (std::size_t index = 0; index < numbers.size(); ++index)
    PyList_SET_ITEM(list.ptr(), index, py::int_(numbers[index]).release().ptr());
  return list;
}

// In the column `assumes`, a 0 ends each position.
py::list list_of_positions(std::span<const std::int64_t> numbers) {
  py::list positions;
  for (auto first = numbers.begin(), end = first; (end = std::find(first, numbers.end(), 0)) != numbers.end();
       first = end + 1)
    positions.append(list_of({first, end}));
  return positions;
}

py::list lists_of(const ResultColumn& column, const py::object& null) {
  const PausedCollector paused;
  const auto convert = column.name == "assumes" ? list_of_positions : list_of;
  py::list lists(column.offsets.size() - 1);
  for (std::size_t row = 0; row + 1 < column.offsets.size(); ++row) {
    const auto numbers =
        std::span(column.values).subspan(column.offsets[row], column.offsets[row + 1] - column.offsets[row]);
    py::object cell = column.is_null[row] ? null : py::object(convert(numbers));
    PyList_SET_ITEM(lists.ptr(), row, cell.release().ptr());
  }
  return lists;
}

}  // namespace

void bind_tables(py::module_& module) {
  using Path = std::filesystem::path;
  static constexpr std::array kKindNames{"integer", "boolean", "label", "list"};
  module.attr("NULL") = ResultColumn::kNull;
  py::class_<ResultColumn>(module, "Column")
      .def_readonly("name", &ResultColumn::name)
      .def_readonly("labels", &ResultColumn::labels)
      .def_property_readonly(
          "kind", [](const ResultColumn& self) { return kKindNames.at(static_cast<std::size_t>(self.kind)); })
      .def("values",
           [](const ResultColumn& self) {
             return py::bytearray(reinterpret_cast<const char*>(self.values.data()),
                                  self.values.size() * sizeof(std::int64_t));
           })
      .def("lists", lists_of);
  module.def("list_tables", [](const Path& file) {
    py::dict is_complete;
    for (const TableDescription& table :
         interruptibly([&](const std::stop_token&) { return list_tables(file); }))
      is_complete[text_of(table.name)] = table.complete;
    return is_complete;
  });
  module.def("read_columns", [](const Path& file, const std::string& table) {
    return interruptibly([&](const std::stop_token&) { return read_columns(file, table); });
  });
  module.def("stored_configuration", [](const Path& file) {
    return text_of(interruptibly([&](const std::stop_token&) { return stored_configuration(file); }));
  });
}

}  // namespace sylver::python
