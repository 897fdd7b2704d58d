pkg_check_modules(WINDOW_LIBRARIES REQUIRED IMPORTED_TARGET
                  sdl2 SDL2_ttf epoxy cglm fontconfig fribidi harfbuzz libpng)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB shaders CONFIGURE_DEPENDS render/shaders/*)
add_executable(ferry ${sources})
ferry_embed_texts(ferry texts ${shaders} ${PROJECT_SOURCE_DIR}/scenes/order.txt)
add_subdirectory(${PROJECT_SOURCE_DIR}/po po)
add_dependencies(ferry translations)
target_link_libraries(ferry PRIVATE ferry_client PkgConfig::WINDOW_LIBRARIES)
# SDL's headers would bring in every processor's intrinsics, which doubles the time to compile.
target_compile_definitions(ferry PRIVATE SDL_DISABLE_IMMINTRIN_H)
if(FERRY_SANITIZE)
  target_compile_definitions(ferry PRIVATE FERRY_SANITIZED)
endif()
