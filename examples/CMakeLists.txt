# Builds the examples against the installed library.
cmake_minimum_required(VERSION 3.13)
project(paclearn_examples C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(PACLEARN REQUIRED IMPORTED_TARGET paclearn)

foreach(example checksum parity_check classify certify)
    add_executable(${example} ${example}.c)
    target_link_libraries(${example} PRIVATE PkgConfig::PACLEARN)
endforeach()
