cmake_minimum_required(VERSION 3.22)
project(sylver VERSION 1.3.0 DESCRIPTION "A batch engine for research on Sylver Coinage" LANGUAGES C CXX)

option(SYLVER_TESTS "Offer the targets of the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SYLVER_PYTHON "Build the Python package, if Python and pybind11 are found" ${PROJECT_IS_TOP_LEVEL})
option(SYLVER_STATIC_HDF5 "Link the program with the archives of HDF5, if there are any" ON)
option(SYLVER_WERROR "Treat warnings as errors" OFF)
option(SYLVER_SANITIZE "Build with assertions, AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# -O3 is no faster here, and takes longer to compile.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Headers take most of the compiler's time, so a first build is much quicker in a few large units.
option(CMAKE_UNITY_BUILD "Compile in large units; turn off for quick rebuilds" ON)

find_package(TBB REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS CXX)
find_package(Boost CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(nlohmann_json REQUIRED)

# Fused multiply-adds would make estimates, and so plans, differ between machines.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off $<$<BOOL:${SYLVER_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  # False alarms, on functions that return an entry of a table and within std::string.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference> -Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # GCC 12 warns falsely within std::string.
endif()
if(SYLVER_SANITIZE)
  # Without -O1 the tests take five times as long, which is more than it saves in compiling.
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -UNDEBUG)
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)  # Checked loops cannot be vectorised.
  add_compile_definitions(_GLIBCXX_ASSERTIONS SYLVER_SANITIZED)
  add_link_options(-fsanitize=address,undefined)
endif()

# sylver_unit(TARGET UNIT FOLDER...) adds the sources directly in the folders.
function(sylver_unit target unit)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

add_custom_target(sylver_version
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${PROJECT_BINARY_DIR}/version.cpp -P ${PROJECT_SOURCE_DIR}/cmake/write_version.cmake
  BYPRODUCTS ${PROJECT_BINARY_DIR}/version.cpp VERBATIM)

file(READ src/print/web/page.css page_style)
file(READ src/print/web/table.js table_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/print/web/page.css src/print/web/table.js)
configure_file(cmake/web_files.cpp.in web_files.cpp @ONLY)

add_library(sylver_library STATIC ${PROJECT_BINARY_DIR}/version.cpp ${PROJECT_BINARY_DIR}/web_files.cpp)
add_library(sylver::sylver ALIAS sylver_library)
add_dependencies(sylver_library sylver_version)
sylver_unit(sylver_library base src/base/arithmetic src/base/budget src/base/machine src/base/text src/semigroup)
sylver_unit(sylver_library games src/games)
sylver_unit(sylver_library table src/table src/table/expression src/import)
sylver_unit(sylver_library sweep src/engine/finite)
sylver_unit(sylver_library planes src/engine/planes)
sylver_unit(sylver_library engine src/engine src/engine/tree src/engine/nim src/engine/reference src/engine/sieve)
sylver_unit(sylver_library search src/engine/shelf src/engine/cost src/facts src/search)
sylver_unit(sylver_library job src/job src/job/config src/job/rows src/job/kinds src/job/definition src/job/store)
sylver_unit(sylver_library print src/print src/print/formats src/print/plots src/print/strategies src/print/words)
sylver_unit(sylver_library api src/proof src/proof/audit src/api src/api/stores)
# So that it can be part of a shared library, such as the Python module, with no loss of inlining.
set_target_properties(sylver_library PROPERTIES OUTPUT_NAME sylver EXPORT_NAME sylver POSITION_INDEPENDENT_CODE ON)
target_compile_options(sylver_library PRIVATE -fno-semantic-interposition)
target_compile_features(sylver_library PUBLIC cxx_std_20)
target_include_directories(sylver_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(sylver_library
  PRIVATE TBB::tbb HDF5::HDF5 fmt::fmt tomlplusplus::tomlplusplus $<BUILD_INTERFACE:Boost::headers>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# What only the program, the tests and the benchmarks see.
add_library(sylver_commands STATIC)
sylver_unit(sylver_commands commands src/cli src/cli/commands)
target_include_directories(sylver_commands PUBLIC src)
target_link_libraries(sylver_commands
  PUBLIC sylver_library fmt::fmt PRIVATE Boost::program_options nlohmann_json::nlohmann_json)

add_subdirectory(src/check)

add_executable(sylver src/main.cpp)
add_dependencies(sylver sylver_check)
include(cmake/static_hdf5.cmake)
target_link_libraries(sylver PRIVATE sylver_commands sylver_library ${static_hdf5})

if(SYLVER_PYTHON)
  add_subdirectory(python)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(SYLVER_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
