# Compiles files into a program, so that it needs none beside it.

# Sets `result` to a C string literal that holds the file, and reconfigures when the file changes.
function(ferry_literal_of file result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  set(${result} "\"${escaped}\"" PARENT_SCOPE)
endfunction()

# Defines `const Bytes name[]`, which `header` declares: the files in order, then an empty one.
function(ferry_embed_list target header name)
  set(source "#include \"${header}\"\nconst Bytes ${name}[] = {\n")
  foreach(file IN LISTS ARGN)
    ferry_literal_of(${file} literal)
    file(SIZE ${file} size)
    string(APPEND source "{(const uint8_t *)${literal}, ${size}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name}.c CONTENT "${source}{0, 0}};\n" @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()

# Defines a `const char []` for each file, named after it: water.frag becomes water_frag.
function(ferry_embed_texts target name)
  set(source "")
  foreach(file IN LISTS ARGN)
    ferry_literal_of(${file} literal)
    cmake_path(GET file FILENAME symbol)
    string(MAKE_C_IDENTIFIER ${symbol} symbol)
    string(APPEND source "const char ${symbol}[] = ${literal};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name}.c CONTENT "${source}" @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()
