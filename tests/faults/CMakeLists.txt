add_library(fickle_disk MODULE fickle_disk.c)
target_link_libraries(fickle_disk PRIVATE ${CMAKE_DL_LIBS})
# It runs inside the sanitizers' own wrappers of these calls.
target_compile_options(fickle_disk PRIVATE -fno-sanitize=all)
target_link_options(fickle_disk PRIVATE -fno-sanitize=all)

add_library(heap_gauge MODULE heap_gauge.c)
target_compile_options(heap_gauge PRIVATE -fno-sanitize=all)
target_link_options(heap_gauge PRIVATE -fno-sanitize=all)

add_executable(planted planted.c)
set_target_properties(planted PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# All that the integration tests and the soak need.
add_custom_target(programs_under_test)
add_dependencies(programs_under_test ferryd ferryctl fickle_disk heap_gauge planted)
