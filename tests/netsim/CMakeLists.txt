# bin/ holds only the programs.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(ferry_observer STATIC observer.c)
target_link_libraries(ferry_observer PUBLIC ferry_client)

add_executable(netsim_probe probe.c)
target_link_libraries(netsim_probe PRIVATE ferry_observer)

add_library(ferry_netsim STATIC network.c)
target_link_libraries(ferry_netsim PUBLIC ferry_observer ferry_test_support)

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ferry_netsim)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()
