# Sets static_hdf5 to the archives of HDF5, if they can be linked.
#
# Debian's shared HDF5 brings thirty libraries for networks with it. Loading them takes longer than most
# positions do. The archives come first on the command line, so the linker then needs none of those.
include(CheckCXXSourceCompiles)

set(static_hdf5 "")
if(SYLVER_STATIC_HDF5)
  set(archives ${HDF5_CXX_LIBRARIES})
  list(FILTER archives INCLUDE REGEX "libhdf5[^/]*\\.so$")
  list(TRANSFORM archives REPLACE "\\.so$" ".a")
  set(CMAKE_REQUIRED_INCLUDES ${HDF5_INCLUDE_DIRS})
  set(CMAKE_REQUIRED_LIBRARIES -Wl,--as-needed ${archives} ${HDF5_CXX_LIBRARIES})
  check_cxx_source_compiles("#include <H5Cpp.h>\nint main() { H5::H5File(\"\", H5F_ACC_RDONLY); }" HDF5_LINKS_STATICALLY)
  unset(CMAKE_REQUIRED_INCLUDES)
  unset(CMAKE_REQUIRED_LIBRARIES)
  if(HDF5_LINKS_STATICALLY)
    set(static_hdf5 -Wl,--as-needed ${archives})
  endif()
endif()
