cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

find_package(sylver 1.0 REQUIRED)
add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE sylver::sylver)
