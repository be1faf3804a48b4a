# The compiler and libraries for a machine without root. scripts/quickstart.sh uses this where apt is not usable.
name: sylver
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - make
  - tbb-devel
  - hdf5
  - libboost-devel
  - fmt
  - tomlplusplus
  - nlohmann_json
  - gtest
  - gmock
  - rapidcheck
  # For the Python package and its tests.
  - python
  - pip
  - pybind11
  - scikit-build-core
  - pandas
  - h5py
  - pytest
