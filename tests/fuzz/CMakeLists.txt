# Every target is in one program, so that the sanitizers' runtime is linked only once.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB_RECURSE own_sources CONFIGURE_DEPENDS *.c)
set_source_files_properties(${own_sources} PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
add_executable(ferry_fuzz ${own_sources}
               "$<FILTER:$<TARGET_OBJECTS:ferryctl>,EXCLUDE,/ctl/main[.]c>")
target_link_libraries(ferry_fuzz PRIVATE ferry_test_support)

# support/stubs.c and support/terminal.c replace these, to keep inputs from files and sockets.
set(replaced file_read old_copy_make results_export_save catalog_load_shipped
    server_connection_open server_connection_close server_connection_receive server_connection_flush server_connection_wait
    os_now_ms os_now_seconds os_was_interrupted os_read_stdin)
list(TRANSFORM replaced PREPEND "LINKER:--wrap=")
target_link_options(ferry_fuzz PRIVATE -fsanitize=fuzzer ${replaced})
