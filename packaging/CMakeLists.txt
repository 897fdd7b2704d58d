# The files that `cmake --install` installs, and the .deb and .tar.gz that `cpack` builds from them.
include(GNUInstallDirs)

set(programs ferryd ferryctl)
if(FERRY_CLIENT)
  list(APPEND programs ferry)
  install(FILES ferry.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES ferry.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

foreach(program IN LISTS programs)
  install(TARGETS ${program})
  install(FILES completion.bash RENAME ${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.6)
  configure_file(man/${program}.6 ${page} @ONLY)
  file(ARCHIVE_CREATE OUTPUT ${page}.gz PATHS ${page} FORMAT raw COMPRESSION GZip)
  install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
endforeach()
install(FILES completion.zsh RENAME _ferry DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ferryd.service DESTINATION lib/systemd/system)

if(FERRY_CLIENT)
  set(CPACK_PACKAGE_NAME ferry)
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS ferry-server)
  set(CPACK_DEBIAN_PACKAGE_REPLACES ferry-server)
  # OpenGL is loaded at run time and fonts are data, so dpkg-shlibdeps cannot detect them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, fonts-inter, fonts-wqy-microhei | fonts-noto-cjk")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-noto-color-emoji")
  set(contents "the server, the web client, the window and the terminal client")
else()
  set(CPACK_PACKAGE_NAME ferry-server)
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS ferry)
  set(CPACK_DEBIAN_PACKAGE_REPLACES ferry)
  set(contents "the server, the web client and the terminal client")
endif()

set(documents ${CMAKE_INSTALL_DATADIR}/doc/${CPACK_PACKAGE_NAME})
install(FILES ../LICENSE RENAME copyright DESTINATION ${documents})
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${documents})
install(DIRECTORY ../docs DESTINATION ${documents})
install(FILES ../protocol/PROTOCOL.md ../protocol/WEBSOCKET.md ../protocol/messages.def
              ../protocol/vectors.json ../protocol/scene.schema.json
        DESTINATION ${documents}/protocol)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Ferry authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "river crossing puzzles to host, play and watch")
set(CPACK_PACKAGE_DESCRIPTION "Friends or a class solve puzzles such as Priests and Devils together.
This package holds ${contents}.")
set(CPACK_PACKAGE_FILE_NAME ${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# ferryd loads it only if it is given a database.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libpq5)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst
                                       ${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm)
include(CPack)
