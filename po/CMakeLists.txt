# The window looks for its translations in ../share/locale, whether it is installed or not.
find_program(MSGFMT msgfmt REQUIRED)
file(GLOB translations CONFIGURE_DEPENDS *.po)
foreach(translation IN LISTS translations)
  cmake_path(GET translation STEM language)
  set(folder share/locale/${language}/LC_MESSAGES)
  set(catalog ${PROJECT_BINARY_DIR}/${folder}/ferry.mo)
  add_custom_command(OUTPUT ${catalog} DEPENDS ${translation}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/${folder}
    COMMAND ${MSGFMT} --check-format --output-file ${catalog} ${translation})
  list(APPEND catalogs ${catalog})
  install(FILES ${catalog} DESTINATION ${folder})
endforeach()
add_custom_target(translations DEPENDS ${catalogs})
