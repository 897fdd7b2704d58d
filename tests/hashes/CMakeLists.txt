option(FERRY_FUSED "Allow fused multiply-add, to see that the pinned hashes notice" OFF)
if(FERRY_FUSED)
  target_compile_options(ferry_common PRIVATE -ffp-contract=fast)
endif()

# bin/ holds only the programs.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(ferry_random_players STATIC random_players.c)
target_link_libraries(ferry_random_players PUBLIC ferry_common)

add_executable(print_hashes print_hashes.c)
target_link_libraries(print_hashes PRIVATE ferry_random_players)

add_test(NAME pinned_hashes
         COMMAND sh -c "\"$0\" >hashes.txt && diff \"$1\" hashes.txt" $<TARGET_FILE:print_hashes>
                 ${CMAKE_CURRENT_SOURCE_DIR}/pins.txt)
