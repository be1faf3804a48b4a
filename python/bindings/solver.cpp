// Results go to Python as dictionaries, with the fields of the classes in _results.py.
#include <utility>

#include "bindings.hpp"

namespace sylver::python {
namespace {

using namespace py::literals;

template <class Code>
std::optional<std::string_view> name_unless_none(Code code) {
  return code == Code::none ? std::nullopt : std::optional(to_string(code));
}

py::dict fields_of(const Position& position, const Verdict& verdict) {
  return py::dict("position"_a = Position(position), "outcome"_a = to_string(verdict.outcome),
                  "winning_moves"_a = verdict.winning_moves, "moves_complete"_a = verdict.moves_complete,
                  "reason"_a = name_unless_none(verdict.reason), "limit"_a = name_unless_none(verdict.limit),
                  "nim_value"_a = verdict.nim_value, "searched_to"_a = verdict.searched_to,
                  "open_moves"_a = verdict.open_moves, "period"_a = verdict.period,
                  "period_start"_a = verdict.period_start, "text"_a = describe(position, verdict));
}

py::dict fields_of(const Position& position, const Explanation& explanation) {
  py::list refuted;
  for (const RefutedMove& move : explanation.refuted)
    refuted.append(py::dict("move"_a = move.move, "answer"_a = move.answer));
  py::list open;
  for (const OpenMove& move : explanation.open) {
    open.append(py::dict("move"_a = move.move, "position"_a = Position(move.position),
                         "p_is_provable"_a = move.can_win, "core_seconds"_a = move.cost.core_seconds,
                         "memory_bytes"_a = static_cast<std::int64_t>(move.cost.memory_bytes),
                         "next_move"_a = move.next_move));
  }
  const std::optional<Cost>& whole = explanation.whole;
  return py::dict("verdict"_a = fields_of(position, explanation.verdict),
                  "whole_core_seconds"_a = whole ? std::optional(whole->core_seconds) : std::nullopt,
                  "whole_memory_bytes"_a =
                      whole ? std::optional(static_cast<std::int64_t>(whole->memory_bytes)) : std::nullopt,
                  "p_is_provable"_a = explanation.p_is_provable, "refuted"_a = refuted, "open"_a = open,
                  "listed_to"_a = explanation.listed_to, "later_moves_lose"_a = explanation.is_bounded,
                  "stealing_move"_a = explanation.stealing_move, "text"_a = describe(position, explanation));
}

void bind_families(py::module_& module) {
  module.def("is_family", &Family::is_written_in);
  py::class_<FamilyVerdict>(module, "FamilyVerdict")
      .def("fields",
           [](const FamilyVerdict& self) {
             py::list residues;
             for (const ResidueVerdict& residue : self.residues) {
               py::list moves;
               for (const Linear& move : residue.winning_moves)
                 moves.append(py::make_tuple(move.slope, move.plus));
               residues.append(py::dict("residue"_a = residues.size(),
                                        "outcome"_a = to_string(residue.outcome), "winning_moves"_a = moves,
                                        "moves_complete"_a = residue.moves_complete,
                                        "reason"_a = name_unless_none(residue.reason),
                                        "limit"_a = name_unless_none(residue.limit)));
             }
             return py::dict("family"_a = self.family.to_string(), "first"_a = self.family.first(),
                             "period"_a = self.period(), "start"_a = self.from, "residues"_a = residues,
                             "limit"_a = name_unless_none(self.limit()));
           })
      .def("at", [](const FamilyVerdict& self, Number n) { return fields_of(self.family.at(n), self.at(n)); })
      .def("formatted",
           [](const FamilyVerdict& self, const std::string& format, const std::optional<std::string>& label) {
             return formatted(self, format, label);
           });
  py::class_<Strategy>(module, "Strategy")
      .def("formatted",
           [](const Strategy& self, const std::string& format) { return formatted(self, format); });
}

py::tuple fields_of(const ProofSummary& summary) {
  py::list unproved;
  for (const UnprovedRow& row : summary.unproved)
    unproved.append(
        py::dict("position"_a = Position(row.position), "move"_a = row.move, "cause"_a = row.cause));
  return py::make_tuple(summary.statement, unproved);
}

/// A Solver whose notices become warnings.
class WarningSolver {
 public:
  explicit WarningSolver(const std::vector<std::filesystem::path>& facts) : has_store_(!facts.empty()) {
    const auto open = [&](const std::stop_token&) {
      solver_.emplace(Paths(facts.begin(), facts.end()), mail_.notice());
    };
    // Without a store there is nothing to wait for, and a thread would cost as much as a small search.
    has_store_ ? run_interruptibly(mail_, py::none(), open) : open({});
  }
  WarningSolver(const WarningSolver&) = delete;
  WarningSolver& operator=(const WarningSolver&) = delete;
  ~WarningSolver() {
    if (!has_store_) return;
    const std::lock_guard lock(library_mutex());
    solver_.reset();
    for (const std::string& notice : mail_.take_notices())
      PySys_WriteStderr("sylver: %.900s\n", notice.c_str());
  }

  template <class Work>
  auto call(const Call& options, Work&& work) {
    return options.run(mail_, [&](const Request& request) { return work(*solver_, request); });
  }

  void save() {
    if (has_store_) run_interruptibly(mail_, py::none(), [&](const std::stop_token&) { solver_->save(); });
  }

 private:
  Mailbox mail_;
  bool has_store_;
  std::optional<Solver> solver_;
};

}  // namespace

void bind_solver(py::module_& module) {
  using Path = std::filesystem::path;
  py::class_<Call>(module, "Call")
      .def(py::init(
          [](const std::map<std::string, std::string>& options, py::object on_progress, bool is_for_verify) {
            Call call{is_for_verify ? Request::for_verify() : Request(), std::move(on_progress)};
            for (const auto& [key, value] : options) call.request.set(key, value);
            return call;
          }));
  bind_families(module);
  py::class_<WarningSolver>(module, "Solver")
      .def(py::init<const std::vector<Path>&>())
      .def("solve",
           [](WarningSolver& self, const std::vector<Position>& positions, const Call& request) {
             const std::vector<Verdict> verdicts = self.call(
                 request,
                 [&](Solver& solver, const Request& asked) { return solver.solve(positions, asked); });
             py::list all;
             for (std::size_t row = 0; row < verdicts.size(); ++row) {
               if (PyErr_CheckSignals() != 0) throw py::error_already_set();
               all.append(fields_of(positions[row], verdicts[row]));
             }
             return all;
           })
      .def("explain",
           [](WarningSolver& self, const Position& position, const Call& request) {
             return fields_of(position, self.call(request, [&](Solver& solver, const Request& asked) {
               return solver.explain(position, asked);
             }));
           })
      .def("prove",
           [](WarningSolver& self, const Position& position, const Path& output, bool overwrite,
              const Call& request) {
             return fields_of(self.call(request, [&](Solver& solver, const Request& asked) {
               return solver.prove(position, {output, overwrite}, asked);
             }));
           })
      .def("prove_table",
           [](WarningSolver& self, const Path& result, const std::optional<std::string>& table,
              const Path& output, bool overwrite, const Call& request) {
             return fields_of(self.call(request, [&](Solver& solver, const Request& asked) {
               return solver.prove_table(result, table, {output, overwrite}, asked);
             }));
           })
      .def("solve_family",
           [](WarningSolver& self, const std::string& family, const Call& request) {
             return self.call(request, [&](Solver& solver, const Request& asked) {
               return solver.solve_family(Family::parse(family), asked);
             });
           })
      .def("prove_family",
           [](WarningSolver& self, const std::string& family, const Path& output, bool overwrite,
              const Call& request) {
             return fields_of(self.call(request, [&](Solver& solver, const Request& asked) {
               return solver.prove_family(Family::parse(family), {output, overwrite}, asked);
             }));
           })
      .def("strategy",
           [](WarningSolver& self, const Position& position, int depth, const Call& request) {
             return self.call(request, [&](Solver& solver, const Request& asked) {
               return solver.strategy(position, depth, asked);
             });
           })
      .def("strategy_in_proof",
           [](WarningSolver& self, const Path& proof, int depth, const Call& request) {
             return self.call(request, [&](Solver& solver, const Request& asked) {
               return solver.strategy_in_proof(proof, depth, asked);
             });
           })
      .def(
          "plot",
          [](WarningSolver& self, const Position& position, const std::string& caption, const Call& request) {
            return self.call(request, [&](Solver& solver, const Request& asked) {
              return solver.plot(position, caption, asked);
            });
          })
      .def("save", &WarningSolver::save);
  module.attr("SAMPLE_ROWS") = Sample().rows;
  module.attr("SAMPLE_SEED") = Sample().seed;
  module.def("verify", [](const Path& file, std::optional<std::int64_t> rows, std::uint64_t seed,
                          bool limits_proof, const Call& call) {
    Mailbox mail;
    const Sample sample{rows.value_or(INT64_MAX), seed,
                        limits_proof ? call.request.search.time_limit : std::nullopt};
    const Verification checked =
        call.run(mail, [&](const Request& request) { return verify(file, sample, request); });
    return py::make_tuple(checked.is_valid, checked.is_complete, text_of(checked.report));
  });
}

}  // namespace sylver::python
