# The Python package, in build/python/sylver: the module _core, the Python files around it, and the two programs.

# The interpreter that goes with pybind11 has pandas too. Another, such as pyenv's, may be first on the path.
find_path(PYBIND11_INCLUDE_DIR pybind11/pybind11.h)
if(PYBIND11_INCLUDE_DIR AND NOT DEFINED Python_EXECUTABLE AND EXISTS ${PYBIND11_INCLUDE_DIR}/../bin/python3)
  get_filename_component(Python_EXECUTABLE ${PYBIND11_INCLUDE_DIR}/../bin/python3 ABSOLUTE)
endif()
find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND OR NOT PYBIND11_INCLUDE_DIR)
  if(SKBUILD)
    message(FATAL_ERROR "The Python package needs pybind11 and Python's headers; see docs/python.md")
  endif()
  message(STATUS "pybind11 or Python's headers are missing, so there is no Python package; see docs/python.md")
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python/sylver)
Python_add_library(sylver_core MODULE WITH_SOABI)
sylver_unit(sylver_core bindings bindings)
target_include_directories(sylver_core SYSTEM PRIVATE ${PYBIND11_INCLUDE_DIR})
target_link_libraries(sylver_core PRIVATE sylver::sylver)
# It exports nothing but its entry, so nothing clashes with another module's libraries.
target_link_options(sylver_core PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(sylver_core PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden
  INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)

file(GLOB python_files CONFIGURE_DEPENDS sylver/*.py sylver/*.pyi sylver/py.typed)
add_custom_target(sylver_python ALL VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${package}/bin
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${python_files} ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:sylver> $<TARGET_FILE:sylver_check> ${package}/bin)
add_dependencies(sylver_python sylver_core sylver)

# For pip. `cmake --install` leaves the package out, since the quick start does not build it.
if(SKBUILD)
  install(TARGETS sylver_core DESTINATION sylver COMPONENT python)
  install(TARGETS sylver sylver_check DESTINATION sylver/bin COMPONENT python)
endif()
