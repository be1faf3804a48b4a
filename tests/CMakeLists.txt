find_package(GTest QUIET)
find_package(rapidcheck QUIET)
if(NOT GTest_FOUND OR NOT rapidcheck_FOUND)
  message(STATUS "GoogleTest or RapidCheck is missing, so there are no tests; scripts/test.sh installs them")
  return()
endif()

# Not part of the default target, so that users build only the program.
add_executable(sylver_tests EXCLUDE_FROM_ALL)
sylver_unit(sylver_tests engine base semigroup games engine search)
sylver_unit(sylver_tests proof check proof facts api)
sylver_unit(sylver_tests job support job table print cli import)
add_library(sylver_system_faults MODULE EXCLUDE_FROM_ALL support/system_faults/system_faults.cpp)
set_target_properties(sylver_system_faults PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "" UNITY_BUILD OFF)
add_dependencies(sylver_tests sylver sylver_system_faults)
target_include_directories(sylver_tests PRIVATE .)
target_compile_options(sylver_tests PRIVATE -O0)
target_compile_definitions(sylver_tests PRIVATE
  SYLVER_SOURCE="${PROJECT_SOURCE_DIR}" SYLVER_PROGRAM="$<TARGET_FILE:sylver>"
  SYLVER_SYSTEM_FAULTS="$<TARGET_FILE:sylver_system_faults>")
target_link_libraries(sylver_tests
  PRIVATE sylver_commands GTest::gmock GTest::gtest_main rapidcheck Boost::headers HDF5::HDF5 nlohmann_json::nlohmann_json)

# Suites whose names end in Slow are left out of the quick tests: ctest --exclude-regex Slow
include(GoogleTest)
gtest_discover_tests(sylver_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
