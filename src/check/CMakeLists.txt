# The checker shares nothing with the rest of the project, and also builds alone.
cmake_minimum_required(VERSION 3.22)
project(sylver_check LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(HDF5 REQUIRED COMPONENTS C)
find_package(OpenMP COMPONENTS CXX)

include(CheckSymbolExists)
set(CMAKE_REQUIRED_INCLUDES ${HDF5_C_INCLUDE_DIRS} ${HDF5_INCLUDE_DIRS})
set(CMAKE_REQUIRED_LIBRARIES ${HDF5_C_LIBRARIES})
check_symbol_exists(H5Pset_file_locking hdf5.h HDF5_HAS_FILE_LOCKING)
if(NOT HDF5_HAS_FILE_LOCKING)
  message(FATAL_ERROR "HDF5 ${HDF5_VERSION} lacks H5Pset_file_locking, which shared file systems need. "
                      "Use HDF5 1.10.7 or later, but not 1.12.0.")
endif()

add_executable(sylver_check checkpoint.cpp assertions.cpp disk.cpp even_part.cpp family.cpp family_rule.cpp
  history.cpp main.cpp members.cpp
  moves.cpp planes.cpp position.cpp proof.cpp recurrence.cpp replay.cpp rounds.cpp shape_tables.cpp shapes.cpp
  single_parts.cpp)
# The loops that should be vectorised are marked. At -O3, g++ also does so with others, and is slower.
target_compile_options(sylver_check PRIVATE -fopenmp-simd $<$<CONFIG:Release>:-O2>)
set_target_properties(sylver_check PROPERTIES
  OUTPUT_NAME sylver-check UNITY_BUILD ON CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
  CXX_SCAN_FOR_MODULES OFF UNITY_BUILD_BATCH_SIZE 0)
# Not HDF5::HDF5, which has the C++ library too if an enclosing project asked for that.
target_include_directories(sylver_check SYSTEM PRIVATE ${HDF5_C_INCLUDE_DIRS} ${HDF5_INCLUDE_DIRS})
target_compile_definitions(sylver_check PRIVATE ${HDF5_C_DEFINITIONS})
target_link_libraries(sylver_check PRIVATE ${HDF5_C_LIBRARIES})
if(OpenMP_CXX_FOUND)
  target_link_libraries(sylver_check PRIVATE OpenMP::OpenMP_CXX)
endif()
