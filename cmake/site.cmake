# Makes the folder `site`, which ferryd serves, from the WebAssembly program and the page's sources.
find_program(ESBUILD esbuild REQUIRED)
find_program(GZIP gzip REQUIRED)
find_program(MSGFMT msgfmt REQUIRED)
find_program(WASM_OPT wasm-opt REQUIRED)
option(FERRY_WEB_QUICK "Do not shrink the web client, and keep the names of its functions" OFF)

function(ferry_write_licences file)
  set(text "Ferry's web client contains the following software. The libraries are built from the \
source packages of Debian or Ubuntu. To build the client with another version of one, put its \
sources in build/web-sources in a checkout of Ferry, and run scripts/build-web.\n")
  while(ARGN)
    list(POP_FRONT ARGN name licence)
    file(READ ${licence} terms)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${licence})
    string(APPEND text "\n\n======== ${name} ========\n\n${terms}")
  endwhile()
  file(CONFIGURE OUTPUT ${file} CONTENT "@text@" @ONLY)
endfunction()

# Takes the program's target, and the folder of the page. Scripts are bundled from main.js, and any
# other file there is served under its own name.
function(ferry_add_site program page)
  set(parts ${CMAKE_CURRENT_BINARY_DIR}/parts)
  file(GLOB scripts CONFIGURE_DEPENDS ${page}/*.js)
  file(GLOB files CONFIGURE_DEPENDS LIST_DIRECTORIES false ${page}/*)
  list(FILTER files EXCLUDE REGEX "([.](js|ts|css|json)|~|/[.][^/]*)$")
  ferry_write_licences(${parts}/licences.txt ${wasm_licences})
  configure_file(${PROJECT_SOURCE_DIR}/packaging/ferry.svg ${parts}/icon.svg COPYONLY)
  list(APPEND files ${parts}/licences.txt ${parts}/icon.svg ${parts}/ferry.wasm ${parts}/ferry.js
       ${parts}/ferry.css)

  if(NOT FERRY_WEB_QUICK)
    set(shrink ${WASM_OPT} -Os --strip-debug --strip-producers $<TARGET_FILE:${program}> -o)
  else()
    set(shrink ${WASM_OPT} --debuginfo --strip-dwarf $<TARGET_FILE:${program}> -o)
  endif()
  add_custom_command(OUTPUT ${parts}/ferry.wasm DEPENDS ${program}
                     COMMAND ${shrink} ${parts}/ferry.wasm VERBATIM)

  set(bundle ${ESBUILD} --bundle --minify --charset=utf8 --log-level=warning)
  add_custom_command(OUTPUT ${parts}/ferry.js DEPENDS ${scripts} VERBATIM
    COMMAND ${bundle} --target=es2019 "--banner:js='use strict'$<SEMICOLON>" ${page}/main.js
            --outfile=${parts}/ferry.js)
  add_custom_command(OUTPUT ${parts}/ferry.css DEPENDS ${page}/ferry.css VERBATIM
    COMMAND ${bundle} --target=safari15 ${page}/ferry.css --outfile=${parts}/ferry.css)

  file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/po/*.po)
  foreach(translation IN LISTS translations)
    cmake_path(GET translation STEM language)
    # Ferry searches the sorted texts, so the hash table would only add to the download.
    add_custom_command(OUTPUT ${parts}/${language}.mo DEPENDS ${translation} VERBATIM
      COMMAND ${MSGFMT} --check-format --no-hash -o ${parts}/${language}.mo ${translation})
    list(APPEND files ${parts}/${language}.mo)
  endforeach()

  set(site ${PROJECT_BINARY_DIR}/site)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/assemble_site.cmake)
  add_custom_command(OUTPUT ${site}/version DEPENDS ${files} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} "-Dfiles=${files}" -Dsite=${site} -Dgzip=${GZIP} -P ${script})
  add_custom_target(site ALL DEPENDS ${site}/version)
endfunction()
