// kind = "list": positions written out, in the configuration or in a file of their own.
#include "import/written_table.hpp"
#include "job/kinds/kind.hpp"
#include "semigroup/position_list.hpp"
#include "sylver/paths.hpp"

namespace sylver {

RowSource read_list_kind(const Section& section) {
  section.require_one_of("positions", "file");
  const auto positions = std::make_shared<PositionList>();
  RowSource source{"", [positions](const CandidateVisitor& visit) {
                     positions->for_each([&](Position position) { visit({std::move(position)}); });
                   }};
  const auto add = [&](const Position& position) {
    positions->add(position);
    source.meaning += position.to_string();
  };
  if (const std::optional<Item> file = section.item("file")) {
    file->parse([&](const std::string& name) {
      source.notes =
          read_positions(TextFile::read(std::filesystem::path(file->file).parent_path() / read_path(name),
                                        "a list of positions"),
                         add)
              .notes;
    });
    if (positions->empty()) file->fail(file->text + " lists no positions");
  }
  for (const Item& item : section.items("positions", Item::Type::integers)) add(item.parse(Position::parse));
  return source;
}

}  // namespace sylver
