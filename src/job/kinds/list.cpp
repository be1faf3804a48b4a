// kind = "list": positions written out, in the configuration or in a file of their own.
#include "job/kinds/kind.hpp"
#include "reading/written_table.hpp"

namespace sylver {

RowSource read_list_kind(const Section& section) {
  section.require_one_of("positions", "file");
  const auto positions = std::make_shared<std::vector<Position>>();
  if (const std::optional<Item> file = section.item("file")) {
    file->parse([&](const std::string& name) {
      read_positions(
          TextFile::read(std::filesystem::path(file->file).parent_path() / name, "a list of positions"),
          [&](const Position& position) { positions->push_back(position); });
    });
    if (positions->empty()) file->fail(file->text + " lists no positions");
  }
  for (const Item& item : section.items("positions", Item::Type::integers))
    positions->push_back(item.parse(Position::parse));

  std::string meaning;
  for (const Position& position : *positions) meaning += position.to_string();
  return {meaning, [positions](const CandidateVisitor& visit) {
            for (const Position& position : *positions) visit({position});
          }};
}

}  // namespace sylver
