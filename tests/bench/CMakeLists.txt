# bin/ holds only the programs.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(bench_world world.c)
target_link_libraries(bench_world PRIVATE ferry_common)

add_executable(bench_generator generator.c)
target_link_libraries(bench_generator PRIVATE ferry_common)

add_executable(bench_floor enet/floor.c)
target_link_libraries(bench_floor PRIVATE PkgConfig::NET_LIBRARIES PkgConfig::ENET)
