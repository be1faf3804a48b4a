#include "job/rows/stored_facts.hpp"

namespace sylver {

// Before revision 1 the sum of an Apery set could overflow, which gave a wrong genus and perhaps a wrong N.
// Its m elements are each below m 2^31, so that needs a multiplicity m above 2^16. No move raises the
// multiplicity.
bool may_have_overflowed(const Attributes& stored, Number multiplicity) {
  constexpr Number kLargestSafeMultiplicity = Number{1} << 16;
  return multiplicity > kLargestSafeMultiplicity && stored.integer("revision") < 1;
}

StoredFacts::StoredFacts(const std::filesystem::path& file, const TableInfo& table, Sources& sources,
                         SourceSet of_file)
    : stamp_(table.attributes),
      sources_(sources),
      reader_(table.schema),
      position_column_(find_column(table.schema, "position").value()),
      provenance_(file, stamp_, sources),
      of_file_(std::move(of_file)) {
  if (const std::int64_t code = stamp_.integer("moves", -1); code >= 0)
    moves_asked_ = static_cast<Moves>(code);
}

std::optional<std::pair<SourcedFact, Limit>> StoredFacts::fact(const Position& position, const Batch& batch,
                                                               std::int64_t start, std::size_t row) const {
  const Verdict verdict = reader_.verdict(batch, row);
  SourcedFact known{fact_in(verdict, moves_wanted(position, {moves_asked_})),
                    provenance_.of_row(start + static_cast<std::int64_t>(row))};
  if (provenance_.is_discredited(known.sources, sources_)) return std::nullopt;
  add_sources(known.sources, of_file_);
  if (sources_.has_withdrawn(known.sources) || sources_.has_unconfirmed(known.sources) ||
      may_have_overflowed(stamp_, position.multiplicity()) || !known.fact.is_well_formed())
    return std::nullopt;
  return std::pair(std::move(known), verdict.limit);
}

void write_known_rows(TableFileWriter& file, const std::string& name, const Workload& work,
                      const CrossCheckCounts& counts) {
  const RowLayout layout({.nim = work.options.nim, .invariants = false});
  Batch batch(layout.schema());
  Tally tally{.summary = {}, .check = counts};
  Provenance provenance;
  for (const std::uint32_t row : work.rows) {
    if (work.is_pending(row) && work.known(row).sources.empty()) continue;
    const Verdict verdict = work.verdict(row);
    layout.append(batch, {work.positions[row]}, verdict);
    tally.count(verdict);
    provenance.add_row(tally.summary.rows++, work.known(row).sources);
  }
  file.add_table(name, layout.schema());
  file.append(batch);
  file.set_table_attributes(tally.to_attributes());
  file.set_table_attributes(provenance.to_attributes(work.facts.sources()));
}

}  // namespace sylver
