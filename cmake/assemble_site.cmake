# A script that fills the folder `site` with `files`, their copies compressed by `gzip`, and a
# version that is a hash of them all. The folder appears only when it is complete.
set(draft ${site}.draft)
file(REMOVE_RECURSE ${draft})
file(MAKE_DIRECTORY ${draft})

set(hashes "")
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(SHA256 ${file} hash)
  string(APPEND hashes "${name} ${hash}\n")
  file(COPY_FILE ${file} ${draft}/${name})
  # ferryd completes index.html for each request, and pictures are compressed already.
  if(NOT name MATCHES "^index[.]html$|[.]png$")
    execute_process(COMMAND ${gzip} -9 --no-name --keep ${draft}/${name} COMMAND_ERROR_IS_FATAL ANY)
  endif()
endforeach()
string(SHA256 version "${hashes}")
string(SUBSTRING ${version} 0 16 version)

file(READ ${draft}/index.html page)
string(REPLACE "{{version}}" ${version} page "${page}")
file(SIZE ${draft}/ferry.wasm wasm_size)
string(REPLACE "{{wasm_size}}" ${wasm_size} page "${page}")
file(WRITE ${draft}/index.html "${page}")
file(WRITE ${draft}/version ${version})

file(REMOVE_RECURSE ${site})
file(RENAME ${draft} ${site})
