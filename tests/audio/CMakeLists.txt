pkg_check_modules(AUDIO_LIBRARIES REQUIRED IMPORTED_TARGET sdl2)

# bin/ holds only the programs.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB_RECURSE audio_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client/window/audio/*.c)
add_library(ferry_audio STATIC ${audio_sources}
            ${PROJECT_SOURCE_DIR}/client/window/platform/desktop/audio_device.c)
target_link_libraries(ferry_audio PUBLIC ferry_common PkgConfig::AUDIO_LIBRARIES)
target_compile_definitions(ferry_audio PUBLIC SDL_DISABLE_IMMINTRIN_H)

add_executable(audio_probe probe.c)
target_link_libraries(audio_probe PRIVATE ferry_audio)

add_executable(test_audio test_audio.c)
target_link_libraries(test_audio PRIVATE ferry_audio ferry_test_support)
add_test(NAME test_audio COMMAND test_audio)
set_tests_properties(test_audio PROPERTIES TIMEOUT 120)
