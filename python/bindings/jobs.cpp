// Only the child process of _job_process.py calls this. Results go to it as dictionaries, with the fields of
// the classes in _jobs.py.
#include "bindings.hpp"

namespace sylver::python {
namespace {

using namespace py::literals;

py::dict fields_of(const TableSummary& table) {
  py::dict limited;
  for (const auto& [limit, rows] : table.limited) limited[text_of(to_string(limit))] = rows;
  py::object expectation = py::none();
  if (const std::optional<Expectation>& expected = table.expectation) {
    expectation =
        py::dict("text"_a = expected->text, "holds"_a = expected->holds, "fails"_a = expected->fails,
                 "undecided"_a = expected->undecided, "counterexamples"_a = expected->counterexamples);
  }
  return py::dict("name"_a = table.name, "rows"_a = table.rows, "p_positions"_a = table.p_positions,
                  "n_positions"_a = table.n_positions, "unknown"_a = table.unknown, "limited"_a = limited,
                  "expectation"_a = expectation);
}

py::tuple run_from_python(const std::filesystem::path& configuration, std::optional<std::string> text,
                          const std::vector<std::pair<std::string, std::string>>& keys,
                          const py::object& on_progress) {
  Mailbox mail;
  JobOptions options{.notice = mail.notice(), .progress = mail.progress(), .text = std::move(text)};
  for (const auto& [key, value] : keys) options.set(key, value);
  const JobSummary summary = interruptibly(mail, on_progress, [&](const std::stop_token& stop) {
    options.stop = stop;
    return run_job(configuration, options);
  });
  py::list tables;
  for (const TableSummary& table : summary.tables) tables.append(fields_of(table));
  return py::make_tuple(summary.output, summary.has_passed(), tables);
}

}  // namespace

void bind_jobs(py::module_& module) { module.def("run_job", run_from_python); }

}  // namespace sylver::python
