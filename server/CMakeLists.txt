file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)

# A library, so that the unit tests can drive rooms without a network.
add_library(ferry_server STATIC ${sources})
target_link_libraries(ferry_server PUBLIC ferry_net PkgConfig::SERVER_LIBRARIES PRIVATE PkgConfig::ENET)

add_executable(ferryd main.c)
target_link_libraries(ferryd PRIVATE ferry_server)
