# The toolchain for WebAssembly: clang and lld, with wasi-libc where Debian installs it.
set(FERRY_WASM ON)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_SYSROOT /usr)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# GNU ar cannot index WebAssembly.
set(CMAKE_AR llvm-ar)
set(CMAKE_RANLIB llvm-ranlib)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)

# Without -nostdlibinc, glibc's headers would be found too. Every browser that has WebGL2 has these
# two extensions. Bulk memory is left out, because clang 14 then needs threads to link errno.
set(CMAKE_C_FLAGS_INIT
    "-nostdlibinc -isystem /usr/include/wasm32-wasi -mnontrapping-fptoint -msign-ext")
# The stack lies below the data, so that an overflow stops the program and damages nothing.
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-Wno-unused-command-line-argument -Wl,-z,stack-size=2097152,--stack-first")
