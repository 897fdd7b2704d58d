# Finds the libraries through pkg-config. Each version here is the oldest that Ferry accepts.
find_package(PkgConfig REQUIRED)

# Makes the target PkgConfig::GROUP from arguments of the form name>=version. If a library is missing
# or too old, it adds a line about that to `library_problems` instead.
function(ferry_find_libraries group)
  set(problems "")
  foreach(library IN LISTS ARGN)
    string(REGEX MATCH "^(.+)>=(.+)$" _ ${library})
    set(name ${CMAKE_MATCH_1})
    set(oldest ${CMAKE_MATCH_2})
    # CMake would otherwise remember a library that has since been upgraded.
    unset(PROBE_FOUND CACHE)
    pkg_check_modules(PROBE QUIET ${name})
    set(version "${PROBE_VERSION}")
    if(NOT PROBE_FOUND)
      string(APPEND problems "  ${name} is not installed. Ferry needs ${oldest} or later.\n")
    elseif(version VERSION_LESS oldest)
      string(APPEND problems "  ${name} ${version} is too old. Ferry needs ${oldest} or later.\n")
    endif()
  endforeach()
  if(problems STREQUAL "")
    pkg_check_modules(${group} REQUIRED IMPORTED_TARGET GLOBAL ${ARGN})
  endif()
  set(library_problems "${library_problems}${problems}" PARENT_SCOPE)
endfunction()

# Makes the target wslay. Debian's wslay has no pkg-config file, and its header states no true version.
function(ferry_find_wslay)
  find_path(WSLAY_HEADERS wslay/wslay.h)
  find_library(WSLAY_LIBRARY wslay)
  if(NOT WSLAY_HEADERS OR NOT WSLAY_LIBRARY)
    set(library_problems "${library_problems}  libwslay is not installed.\n" PARENT_SCOPE)
    return()
  endif()
  add_library(wslay UNKNOWN IMPORTED GLOBAL)
  set_target_properties(wslay PROPERTIES IMPORTED_LOCATION ${WSLAY_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${WSLAY_HEADERS})
endfunction()

set(library_problems "")
ferry_find_libraries(COMMON_LIBRARIES libcjson>=1.7.13 libutf8proc>=2.2)
if(NOT FERRY_HASHES_ONLY)
  ferry_find_libraries(NET_LIBRARIES libsodium>=1.0.16 libuv>=1.34 libqrencode>=4.0 nettle>=3.4)
  ferry_find_wslay()
  ferry_find_libraries(ENET libenet>=1.3.13)
  ferry_find_libraries(SERVER_LIBRARIES sqlite3>=3.37 libmicrohttpd>=0.9.71 zlib>=1.2)
  # Only its header is needed here. ferryd loads the library itself, if it is given a database.
  ferry_find_libraries(LIBPQ libpq>=14)
  pkg_get_variable(LIBPQ_HEADERS libpq includedir)
endif()

set(server_problems "${library_problems}")
if(FERRY_CLIENT AND NOT FERRY_HASHES_ONLY)
  ferry_find_libraries(WINDOW_LIBRARIES sdl2>=2.0.22 SDL2_ttf>=2.20 epoxy>=1.5 cglm>=0.8
                       fontconfig>=2.13 fribidi>=1.0 harfbuzz>=2.0 libpng>=1.6 glib-2.0>=2.56)
endif()

if(NOT library_problems STREQUAL "")
  set(advice "scripts/common.sh lists the packages that have these libraries.")
  if(server_problems STREQUAL "")
    string(APPEND advice " Only the window needs them. To build ferryd and ferryctl without it, give"
                         " CMake -DFERRY_CLIENT=OFF, or use \"scripts/run server\".")
  endif()
  message(FATAL_ERROR "Ferry cannot be built with this system's libraries:\n${library_problems}${advice}")
endif()
