pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# bin/ holds only the programs.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(ferry_test_support STATIC ${support_sources})
target_link_libraries(ferry_test_support PUBLIC
  ferry_server ferry_client ferry_random_players PkgConfig::CMOCKA)
target_compile_definitions(ferry_test_support PUBLIC FERRY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ferry_test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 120)
endforeach()

# The maker's model needs nothing of the window.
file(GLOB maker_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client/window/screens/maker/model/*.c)
target_sources(test_maker PRIVATE ${maker_sources})
