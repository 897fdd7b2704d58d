add_library(fickle_disk MODULE fickle_disk.c)
target_link_libraries(fickle_disk PRIVATE ${CMAKE_DL_LIBS})
# It runs inside the sanitizers' own wrappers of these calls.
target_compile_options(fickle_disk PRIVATE -fno-sanitize=all)
target_link_options(fickle_disk PRIVATE -fno-sanitize=all)
