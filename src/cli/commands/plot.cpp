#include "cli/searching.hpp"
#include "print/plots/sieve_plot.hpp"

namespace sylver {
namespace {

void draw_sieve(const Arguments& arguments, const Console& console) {
  if (arguments.has("columns") || arguments.has("where") || arguments.has("count-by"))
    throw InputError("--columns, --where and --count-by go with a result file");
  const Position position = arguments.position();
  Session session = open_session("plot " + position.to_string(), arguments, console);
  if (arguments.has("output")) {
    save_figure(arguments.required("output"), arguments.has("overwrite"), [&] {
      return session.plot(position, arguments.value("caption").value_or(""),
                          Monitor(console).request(arguments.settings()));
    });
  } else {
    const SieveWindow window = session.sieve(position, Monitor(console).request(arguments.settings()));
    console.out << sieve_in_text(window);
  }
  session.save();
}

ExitStatus draw(const Arguments& arguments, const Console& console) {
  if (arguments.operands.empty()) throw InputError("FILE or POSITION is missing; --help shows the usage");
  // A result may have any name, even that of a number.
  const bool is_of_table = arguments.names_file() || (arguments.operands.size() == 1 &&
                                                      std::filesystem::exists(arguments.operands.front()));
  if (!is_of_table) {
    draw_sieve(arguments, console);
    return ExitStatus::finished;
  }
  if (!arguments.options.empty() || arguments.has("facts"))
    throw InputError("a table is drawn as it is stored, so the options of a search go only with a position");
  save_figure(arguments.required("output"), arguments.has("overwrite"), [&] {
    return plot_table(arguments.operands.front(), arguments.table_query(),
                      arguments.value("caption").value_or(""), console.notice());
  });
  return ExitStatus::finished;
}

}  // namespace

Command plot_command() {
  return {
      "plot",
      "FILE|POSITION --output X.svg",
      "Draw the outcomes of a table, or the sieve of an even position",
      with_search_flags(
          {{"output", "X.svg", "the figure to write; without it, a sieve is printed as text"},
           {"table", "NAME", "the table, where the file has several"},
           {"columns", "X,Y", "the two axes, which may be expressions; with only one, the share of P by it"},
           {"where", "EXPR", "only the rows for which this holds"},
           {"count-by", "A,NAME=EXPR", "in place of the rows, their counts for each value of these"},
           {"caption", "TEXT", "a title above the figure"},
           {"overwrite", "", "replace the file even if it is not a figure of ours"},
           facts_flag()},
          {"max_move", "time_limit", "memory", "threads"}),
      {"sylver plot results/tour.h5 --table census_counts --output shares.svg",
       "sylver plot results/tour.h5 --table triples --where 'a == 4' --columns 'b,distance=c-b' --output "
       "grid.svg",
       "sylver plot '{8,10,22}' --output sieve.svg"},
      draw};
}

}  // namespace sylver
