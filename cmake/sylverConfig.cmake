# find_package(sylver) gives the target sylver::sylver. The library is static, so it brings what it links.
include(CMakeFindDependencyMacro)
enable_language(C)  # FindHDF5 compiles a C program.
find_dependency(TBB)
find_dependency(HDF5 COMPONENTS CXX)
find_dependency(fmt)
find_dependency(tomlplusplus)
include("${CMAKE_CURRENT_LIST_DIR}/sylverTargets.cmake")
