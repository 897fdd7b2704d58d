# Builds the libraries for WebAssembly, as no distribution packages them. scripts/build-web fetches
# their sources. Sets `wasm_licences` to the name and the licence file of all that is compiled in.
set(FERRY_WASM_SOURCES ${PROJECT_SOURCE_DIR}/build/web-sources CACHE PATH
    "The folder that holds the sources of cjson, utf8proc, libsodium and qrencode")
foreach(name cjson utf8proc libsodium qrencode)
  set(${name} ${FERRY_WASM_SOURCES}/${name})
  if(NOT IS_DIRECTORY ${${name}})
    message(FATAL_ERROR "The sources of ${name} are not in ${${name}}. scripts/build-web fetches them.")
  endif()
endforeach()

# This is not given to the linker, because clang would then run wasm-opt at every link.
add_compile_options(-Os)

# Takes a target's name, the folder of its headers, and its sources.
function(ferry_add_wasm_library name headers)
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${name} SYSTEM PUBLIC ${headers})
  target_compile_options(${name} PRIVATE -w)
endfunction()

ferry_add_wasm_library(cjson ${cjson} ${cjson}/cJSON.c)
ferry_add_wasm_library(utf8proc ${utf8proc} ${utf8proc}/utf8proc.c)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

# The simulation asks for these two by the name that they have on the desktop.
add_library(common_libraries INTERFACE)
target_link_libraries(common_libraries INTERFACE cjson utf8proc)
add_library(PkgConfig::COMMON_LIBRARIES ALIAS common_libraries)

set(sources bitstream mask mmask mqrspec qrencode qrinput qrspec rsecc split)
list(TRANSFORM sources REPLACE ".+" "${qrencode}/\\0.c")
ferry_add_wasm_library(qrencode ${qrencode} ${sources})
# Its configure script would define these. Ferry never asks it for its version.
target_compile_definitions(qrencode PRIVATE STATIC_IN_RELEASE=static HAVE_STRDUP VERSION=""
                           MAJOR_VERSION=0 MINOR_VERSION=0 MICRO_VERSION=0)

# Only what Noise needs. Random bytes come from WASI's random_get.
set(sodium ${libsodium}/src/libsodium)
set(patterns crypto_aead/chacha20poly1305 crypto_auth/hmacsha256 crypto_core/ed25519/ref10
    crypto_hash/sha256 crypto_onetimeauth/poly1305 crypto_scalarmult/curve25519
    crypto_stream/chacha20 crypto_verify randombytes/sysrandom)
list(TRANSFORM patterns REPLACE ".+" "${sodium}/\\0/*.c")
file(GLOB_RECURSE sources ${patterns})
ferry_add_wasm_library(sodium ${sodium}/include ${sources} ${sodium}/sodium/codecs.c
  ${sodium}/sodium/core.c ${sodium}/sodium/utils.c ${sodium}/randombytes/randombytes.c
  ${sodium}/crypto_scalarmult/crypto_scalarmult.c)
target_include_directories(sodium PRIVATE ${sodium}/include/sodium)
target_compile_definitions(sodium PRIVATE CONFIGURED=1 NATIVE_LITTLE_ENDIAN _WASI_EMULATED_SIGNAL
                           PUBLIC SODIUM_STATIC)

# Headers that are not among the sources: the one that libsodium's configure script would write, and
# the system's cglm, which needs no library. A link keeps the system's other headers out of sight.
set(headers ${PROJECT_BINARY_DIR}/include)
configure_file(${libsodium}/builds/msvc/version.h ${headers}/sodium/version.h COPYONLY)
file(CREATE_LINK ${sodium}/include/sodium/export.h ${headers}/sodium/export.h SYMBOLIC)
target_include_directories(sodium SYSTEM PUBLIC ${headers})
file(CREATE_LINK /usr/include/cglm ${headers}/cglm SYMBOLIC)
add_library(cglm INTERFACE)
target_include_directories(cglm SYSTEM INTERFACE ${headers})

string(REGEX MATCH "^[0-9]+" clang_version ${CMAKE_C_COMPILER_VERSION})
set(wasm_licences
    Ferry ${PROJECT_SOURCE_DIR}/LICENSE
    cJSON ${cjson}/LICENSE
    utf8proc ${utf8proc}/LICENSE.md
    libsodium ${libsodium}/LICENSE
    libqrencode ${qrencode}/COPYING
    cglm /usr/share/doc/libcglm-dev/copyright
    wasi-libc /usr/share/doc/wasi-libc/copyright
    compiler-rt /usr/share/doc/libclang-rt-${clang_version}-dev-wasm32/copyright)
