add_library(failing_disk MODULE failing_disk.c)
target_link_libraries(failing_disk PRIVATE ${CMAKE_DL_LIBS})
# It runs inside the sanitizers' own wrappers of these calls.
target_compile_options(failing_disk PRIVATE -fno-sanitize=all)
target_link_options(failing_disk PRIVATE -fno-sanitize=all)

add_library(kill_at_rename MODULE kill_at_rename.c)
target_compile_options(kill_at_rename PRIVATE -fno-sanitize=all)
target_link_options(kill_at_rename PRIVATE -fno-sanitize=all)

add_library(jitter MODULE jitter.c)
target_link_libraries(jitter PRIVATE ${CMAKE_DL_LIBS})

add_library(heap_gauge MODULE heap_gauge.c)
target_compile_options(heap_gauge PRIVATE -fno-sanitize=all)
target_link_options(heap_gauge PRIVATE -fno-sanitize=all)

foreach(name fake_resolver loopback_only stepped_clock taken_tcp_ports)
  add_library(${name} MODULE ${name}.c)
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
  target_compile_options(${name} PRIVATE -fno-sanitize=all)
  target_link_options(${name} PRIVATE -fno-sanitize=all)
endforeach()

if(FERRY_CLIENT)
  pkg_check_modules(DEVICE_LIBRARIES REQUIRED IMPORTED_TARGET sdl2)
  add_library(fake_devices MODULE fake_devices.c)
  target_link_libraries(fake_devices PRIVATE PkgConfig::DEVICE_LIBRARIES ${CMAKE_DL_LIBS})
  target_compile_options(fake_devices PRIVATE -fno-sanitize=all)
  target_link_options(fake_devices PRIVATE -fno-sanitize=all)
endif()

add_executable(sanitizer_canary sanitizer_canary.c)
set_target_properties(sanitizer_canary PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# All that the integration tests and the soak need.
add_custom_target(programs_under_test)
add_dependencies(programs_under_test ferryd ferryctl failing_disk heap_gauge sanitizer_canary)
add_dependencies(programs_under_test fake_resolver loopback_only stepped_clock taken_tcp_ports)
add_dependencies(programs_under_test kill_at_rename test_leaderboards)
