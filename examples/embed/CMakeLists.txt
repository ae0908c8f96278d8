# Builds against an installed Hunch, with g++ or clang:
#   cmake -S examples/embed -B build-embed -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-embed && build-embed/embed
cmake_minimum_required(VERSION 3.20)
project(embed LANGUAGES CXX)

find_package(Hunch REQUIRED)

add_executable(embed embed.cpp)
target_link_libraries(embed PRIVATE Hunch::hunch)
