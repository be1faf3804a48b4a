#include <array>
#include <sstream>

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

/// Runs `work(notice)`, whose notices become warnings.
template <class Work>
auto with_warnings(Work&& work) {
  Mailbox mail;
  return interruptibly(mail, py::none(), [&](const std::stop_token&) { return work(mail.notice()); });
}

py::dict fields_of(const StoreSummary& store) {
  using namespace py::literals;
  py::list sources;
  for (const StoreSource& source : store.sources) {
    sources.append(py::dict("id"_a = source.id, "name"_a = text_of(source.name), "release"_a = source.release,
                            "facts"_a = source.facts, "claims"_a = source.claims));
  }
  return py::dict("p_positions"_a = store.p_positions, "n_positions"_a = store.n_positions,
                  "open"_a = store.open, "checked"_a = store.checked, "claims"_a = store.claims,
                  "sources"_a = sources, "withdrawn"_a = store.withdrawn);
}

// A Store keeps nothing between calls, so each has one of its own.
void bind_store(py::module_& module) {
  using Path = std::filesystem::path;
  module.def("add_to_store", [](const Path& folder, const std::vector<Path>& files, const Call& call) {
    Mailbox mail;
    const Additions added = call.run(mail, [&](const Request& request) {
      return Store(folder, mail.notice()).add({files.begin(), files.end()}, request);
    });
    return std::pair(added.facts, added.claims);
  });
  module.def("withdraw", [](const Path& folder, const std::string& source) {
    std::vector<std::string> ids;
    for (const StoreSource& some :
         with_warnings([&](const Notice& notice) { return Store(folder, notice).withdraw(source); }))
      ids.push_back(some.id);
    return ids;
  });
  module.def("compact", [](const Path& folder) {
    return with_warnings([&](const Notice& notice) { return Store(folder, notice).compact(); });
  });
  module.def("store_summary", [](const Path& folder) {
    return fields_of(with_warnings([&](const Notice& notice) { return Store(folder, notice).summary(); }));
  });
  module.def("read_store", [](const Path& folder, const TableQuery& query) {
    return with_warnings([&](const Notice& notice) { return Store(folder, notice).read(query); });
  });
}

}  // namespace

void bind_tables(py::module_& module) {
  using Path = std::filesystem::path;
  static constexpr std::array kKindNames{"integer", "boolean", "label", "list", "decimal"};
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
      .def_readonly("decimals", &ResultColumn::decimals)
      .def("lists", lists_of);
  py::class_<ResultTable>(module, "Table")
      .def_readonly("name", &ResultTable::name)
      .def_readonly("complete", &ResultTable::complete)
      .def_readonly("columns", &ResultTable::columns);
  using Text = std::optional<std::string>;
  py::class_<TableQuery>(module, "Query").def(py::init<Text, Text, Text, Text, Text>());

  module.def("list_tables", [](const Path& file) {
    py::list names;
    for (const TableDescription& table : with_warnings([&](const Notice&) { return list_tables(file); }))
      names.append(text_of(table.name));
    return names;
  });
  module.def("read_result", [](const Path& file, const TableQuery& query) {
    return with_warnings([&](const Notice& notice) { return read_result(file, query, notice); });
  });
  module.def("export_table", [](const Path& file, const TableQuery& query, const std::string& format,
                                const std::string& layout, const Text& caption, const Text& latex_caption,
                                const Text& label) {
    return text_of(with_warnings([&](const Notice& notice) {
      std::ostringstream out;
      export_table(file, out, query, {format, layout, caption, latex_caption, label}, notice);
      return out.str();
    }));
  });
  module.def("plot_table", [](const Path& file, const TableQuery& query, const std::string& caption) {
    return text_of(
        with_warnings([&](const Notice& notice) { return plot_table(file, query, caption, notice); }));
  });
  module.def("compare_tables", [](const Path& file, const Path& theirs, const TableQuery& query) {
    const ComparisonSummary found =
        with_warnings([&](const Notice& notice) { return compare_tables(file, theirs, query, notice); });
    return py::make_tuple(found.agree, found.disagree, found.undecided, found.absent, text_of(found.report));
  });
  module.def("save_figure", [](const Path& file, bool overwrite, const std::string& svg) {
    save_figure(file, overwrite, [&] { return svg; });
  });
  module.def("stored_configuration", [](const Path& file) {
    return text_of(with_warnings([&](const Notice&) { return stored_configuration(file); }));
  });
  bind_store(module);
}

}  // namespace sylver::python
