file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)

# A library, so that the unit tests can drive rooms without a network.
add_library(ferry_server STATIC ${sources})
target_link_libraries(ferry_server PUBLIC ferry_net PkgConfig::SERVER_LIBRARIES PRIVATE PkgConfig::ENET)
target_include_directories(ferry_server SYSTEM PRIVATE ${LIBPQ_HEADERS})

add_executable(ferryd main.c)
target_link_libraries(ferryd PRIVATE ferry_server)

# ferryd looks for the web client in ../share/ferry/web, whether it is installed or not. It is
# optional: the presets name its folder whether or not it has been built.
set(site_link ${PROJECT_BINARY_DIR}/share/ferry/web)
if(FERRY_WEB_SITE)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/ferry)
  file(CREATE_LINK ${FERRY_WEB_SITE} ${site_link} SYMBOLIC)
  # The server can inflate the gzipped copy, so the largest file need not be installed twice.
  install(DIRECTORY ${FERRY_WEB_SITE}/ DESTINATION share/ferry/web OPTIONAL
          PATTERN ferry.wasm EXCLUDE)
elseif(IS_SYMLINK ${site_link})
  file(REMOVE ${site_link})
endif()
