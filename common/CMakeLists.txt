file(GLOB_RECURSE net_sources CONFIGURE_DEPENDS net/*.c os/*.c text/qr.c)
file(GLOB_RECURSE common_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM common_sources ${net_sources})

add_library(ferry_common STATIC ${common_sources})
target_link_libraries(ferry_common PUBLIC PkgConfig::COMMON_LIBRARIES m)

set(scene_folder ${PROJECT_SOURCE_DIR}/scenes)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scene_folder}/order.txt)
file(STRINGS ${scene_folder}/order.txt listed_scenes REGEX "^[^#]")
list(TRANSFORM listed_scenes REPLACE "^([^ ]+).*$" "${scene_folder}/\\1.json")
file(GLOB other_scenes CONFIGURE_DEPENDS ${scene_folder}/*.json)
list(REMOVE_ITEM other_scenes ${listed_scenes})
ferry_embed_list(ferry_common common/catalog/catalog.h shipped_scene_files
                 ${listed_scenes} ${other_scenes})

if(NOT FERRY_HASHES_ONLY AND NOT FERRY_WASM)
  add_library(ferry_net STATIC ${net_sources})
  target_link_libraries(ferry_net PUBLIC ferry_common PkgConfig::NET_LIBRARIES wslay
                        PRIVATE PkgConfig::ENET)
endif()
