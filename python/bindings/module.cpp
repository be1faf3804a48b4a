#include "bindings.hpp"

namespace sylver::python {
namespace {

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    PyErr_SetObject(PyExc_ValueError, text_of(error.what()).ptr());
  } catch (const Stopped& error) {
    PyErr_SetObject(PyExc_InterruptedError, text_of(error.what()).ptr());
  } catch (const FileError& error) {
    PyErr_SetObject(PyExc_OSError, text_of(error.what()).ptr());
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, text_of(error.what()).ptr());
  }
}

}  // namespace

py::str text_of(std::string_view bytes) {
  return py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

}  // namespace sylver::python

PYBIND11_MODULE(_core, module) {
  using namespace sylver::python;
  py::register_local_exception_translator(translate);
  const py::object not_proved =
      py::register_local_exception<sylver::NotProved>(module, "NotProved", PyExc_RuntimeError);
  not_proved.attr("__doc__") = "No proof could be written. The message says what stands in the way.";
  not_proved.attr("__module__") = "sylver";
  module.attr("__version__") = sylver::version();
  module.def("embed", sylver::embed);
  module.def("value_name_of", sylver::value_name_of);
  module.def("read_path", [](const std::filesystem::path& path) { return sylver::read_path(path.string()); });
  bind_position(module);
  bind_solver(module);
  bind_tables(module);
  bind_jobs(module);
}
