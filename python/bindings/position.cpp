#include "bindings.hpp"

namespace sylver::python {
namespace {

// Takes the integers of Sage and NumPy too, and no floats.
Number number_of(py::handle value) {
  const auto whole = py::reinterpret_steal<py::object>(PyNumber_Index(value.ptr()));
  if (!whole) throw py::error_already_set();
  int overflow = 0;
  const Number number = PyLong_AsLongLongAndOverflow(whole.ptr(), &overflow);
  if (overflow != 0)
    throw InputError("a number is beyond 64 bits; the largest that may be named is " +
                     std::to_string(kLargestNumber));
  return number;
}

Position position_of(const py::args& arguments) {
  py::object numbers = arguments;
  if (arguments.size() == 1 && py::isinstance<Position>(arguments[0])) return arguments[0].cast<Position>();
  if (arguments.size() == 1 && py::isinstance<py::str>(arguments[0]))
    return Position::parse(arguments[0].cast<std::string>());
  if (arguments.size() == 1 &&
      (py::isinstance<py::bytes>(arguments[0]) || py::isinstance<py::bytearray>(arguments[0])))
    throw py::type_error("a position is text or numbers, not bytes");
  if (arguments.size() == 1 && py::isinstance<py::iterable>(arguments[0])) numbers = arguments[0];
  std::vector<Number> named;
  for (const py::handle number : numbers) named.push_back(number_of(number));
  return Position(std::move(named));
}

Position after_legal_move(const Position& position, const py::object& move) {
  const Number number = number_of(move);
  Position reached = position.play(number);
  if (reached == position)
    throw InputError(std::to_string(number) + " is no legal move: it is a member of " + position.to_string());
  return reached;
}

std::vector<Number> legal_moves_of(const Position& position, const py::object& up_to) {
  if (up_to.is_none() && !position.is_finite())
    throw InputError(position.to_string() + " has infinitely many moves; give up_to");
  return position.legal_moves(up_to.is_none() ? kLargestNumber : number_of(up_to));
}

}  // namespace

void bind_position(py::module_& module) {
  py::class_<Position> position(module, "Position", R"(The numbers named so far, and all their sums.

Position([9, 11]), Position(9, 11) and Position("{9,11}") are the same. A position never changes. The
invariants of a numerical semigroup are None for an infinite position, and for one that is too large.)");
  position.attr("__module__") = "sylver";
  position.def(py::init(&position_of))
      .def_property_readonly("generators", &Position::generators, "The minimal generators, ascending.")
      .def_property_readonly("gcd", &Position::gcd, "The greatest common divisor; 0 before the first move.")
      .def_property_readonly("multiplicity", &Position::multiplicity,
                             "The least positive member; 0 before the first move.")
      .def_property_readonly("embedding_dimension", &Position::embedding_dimension,
                             "The number of minimal generators.")
      .def_property_readonly("is_finite", &Position::is_finite,
                             "Whether the gcd is 1, so that finitely many moves remain.")
      .def_property_readonly("is_over", &Position::is_over, "Whether 1 has been named.")
      .def_property_readonly("frobenius", &Position::frobenius, "The largest gap.")
      .def_property_readonly("conductor", &Position::conductor, "The Frobenius number plus one.")
      .def_property_readonly("genus", &Position::genus, "The number of gaps.")
      .def_property_readonly("type", &Position::type, "The number of pseudo-Frobenius numbers.")
      .def_property_readonly(
          "wilf", &Position::wilf,
          "The embedding dimension times the members below the conductor, less the conductor.")
      .def_property_readonly("is_ender", &Position::is_ender, "Whether it is symmetric or pseudo-symmetric.")
      .def_property_readonly("is_quiet_end", &Position::is_quiet_end, "Whether it is symmetric.")
      .def_property_readonly("apery_set", &Position::apery_set,
                             "The least member in each residue class of the multiplicity, by residue.")
      .def_property_readonly("pseudo_frobenius", &Position::pseudo_frobenius,
                             "The gaps x for which x + s is a member for every positive member s.")
      .def_property_readonly(
          "is_short", &Position::is_short,
          "Whether it is its gcd times a quiet end, or else long. None for a finite position.")
      .def_property_readonly(
          "is_long",
          [](const Position& self) {
            return self.is_short() ? std::optional(self.is_short() == false) : std::nullopt;
          },
          "The opposite of is_short, and None where that is.")
      .def_property_readonly("half", &Position::half, "The position halved. None unless the gcd is 2.")
      .def("legal_moves", legal_moves_of, py::arg("up_to") = py::none(),
           "The gaps, ascending, with the losing move 1. An infinite position needs up_to.")
      .def("play", &after_legal_move, py::arg("move"), "The position after a move, which must be legal.")
      .def("reduced", &Position::reduced, "The position with every number divided by the gcd.")
      .def(
          "scaled",
          [](const Position& self, const py::object& factor) { return self.scaled(number_of(factor)); },
          py::arg("factor"), "The position with every number multiplied by the factor.")
      .def("__contains__",
           [](const Position& self, const py::object& number) { return self.contains(number_of(number)); })
      .def(
          "__eq__", [](const Position& self, const Position& other) { return self == other; },
          py::is_operator())
      .def(
          "__lt__",
          [](const Position& self, const Position& other) { return self.generators() < other.generators(); },
          py::is_operator())
      .def("__hash__", [](const Position& self) { return std::hash<std::string>()(self.to_string()); })
      .def("__str__", &Position::to_string)
      .def("__repr__", [](const Position& self) { return py::str("Position({})").format(self.generators()); })
      .def("__reduce__",
           [](const py::object& self) {
             return py::make_tuple(py::type::of(self), py::make_tuple(self.attr("generators")));
           })
      .def("_repr_html_",
           [](const Position& self) { return "<p>" + self.to_string() + "</p>" + residue_grid_html(self); });
  module.def("residue_grid_html", [](const Position& of, const std::vector<Number>& marked) {
    return residue_grid_html(of, marked);
  });
}

}  // namespace sylver::python
