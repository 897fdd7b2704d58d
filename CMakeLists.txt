cmake_minimum_required(VERSION 3.21)
project(Ferry VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A server for river crossings and other puzzles")

option(FERRY_CLIENT "Build the window, which needs the graphics packages" ON)
option(FERRY_HASHES_ONLY "Build only the simulation and the program that prints its hashes" OFF)
option(FERRY_TESTS "Build the unit tests, which need cmocka" OFF)
option(FERRY_WERROR "Treat warnings as errors" OFF)
set(FERRY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Fused multiply-add would make a game's state depend on the processor.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wvla -Wstrict-prototypes
                    -Wmissing-prototypes -ffp-contract=off)
if(FERRY_WERROR)
  add_compile_options(-Werror)
endif()
if(FERRY_SANITIZE)
  add_compile_options(-fsanitize=${FERRY_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FERRY_SANITIZE})
endif()
add_compile_definitions(FERRY_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

find_package(PkgConfig REQUIRED)
include(cmake/embed.cmake)

add_subdirectory(common)
if(FERRY_HASHES_ONLY)
  add_subdirectory(tests/hashes)
  return()
endif()
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(packaging)

if(FERRY_TESTS)
  enable_testing()
  add_subdirectory(tests/hashes)
  add_subdirectory(tests/unit)
  add_subdirectory(tests/flight)
  add_subdirectory(tests/bench)
  if(FERRY_CLIENT)
    add_subdirectory(tests/audio)
  endif()
endif()
