pkg_check_modules(COMMON_NEEDS REQUIRED IMPORTED_TARGET GLOBAL libcjson libutf8proc)

file(GLOB link_sources CONFIGURE_DEPENDS link/*.c)
file(GLOB_RECURSE common_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM common_sources ${link_sources})

add_library(ferry_common STATIC ${common_sources})
target_link_libraries(ferry_common PUBLIC PkgConfig::COMMON_NEEDS m)

set(scene_folder ${PROJECT_SOURCE_DIR}/scenes)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scene_folder}/order.txt)
file(STRINGS ${scene_folder}/order.txt listed_scenes REGEX "^[^#]")
list(TRANSFORM listed_scenes REPLACE "^([^ ]+).*$" "${scene_folder}/\\1.json")
file(GLOB other_scenes CONFIGURE_DEPENDS ${scene_folder}/*.json)
list(REMOVE_ITEM other_scenes ${listed_scenes})
ferry_embed_list(ferry_common common/scene/catalog.h shipped_scene_files
                 ${listed_scenes} ${other_scenes})

if(NOT FERRY_HASHES_ONLY)
  pkg_check_modules(LINK_NEEDS REQUIRED IMPORTED_TARGET GLOBAL libenet libsodium libuv)
  add_library(ferry_link STATIC ${link_sources})
  target_link_libraries(ferry_link PUBLIC ferry_common PkgConfig::LINK_NEEDS)
endif()
