# The web client: the window's code on the browser's platform, as WebAssembly, and its page.
include(${PROJECT_SOURCE_DIR}/cmake/site.cmake)

# ferry_common has the rest of common/, and the scenes.
set(patterns common/net/*.c common/os/*.c common/text/qr.c client/core/*.c client/window/*.c
    client/web/*.c)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})

# These need a desktop system.
list(FILTER sources EXCLUDE REGEX "/(enet|websocket|desktop)/")
list(REMOVE_ITEM sources
  common/os/admin_socket.c
  common/os/files.c
  common/os/merge_folder.c
  common/os/permissions.c
  client/core/os/local_server.c
  client/core/os/old_copy.c
  client/core/os/os_posix.c
  client/window/lsan_hooks.c
  client/window/main.c)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)

add_executable(ferry ${sources})
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client/window/render/shaders/*)
ferry_embed_texts(ferry texts ${shaders} ${PROJECT_SOURCE_DIR}/scenes/order.txt)
target_link_libraries(ferry PRIVATE ferry_common sodium qrencode cglm)
# A reactor has no main function. The page calls its exports, one frame at a time.
target_link_options(ferry PRIVATE -mexec-model=reactor)

ferry_add_site(ferry ${CMAKE_CURRENT_SOURCE_DIR}/page)
