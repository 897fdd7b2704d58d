# Makes a fault of memory harder to exploit. Each flag is used wherever the toolchain has it, and
# tests/hardening looks for the results in the programs.
include(CheckCCompilerFlag)
include(CheckCSourceCompiles)
include(CheckLinkerFlag)
include(CheckPIESupported)

check_pie_supported()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

foreach(flag -fstack-protector-strong -fstack-clash-protection)
  string(MAKE_C_IDENTIFIER "HAS${flag}" known)
  check_c_compiler_flag(${flag} ${known})
  if(${known})
    add_compile_options(${flag})
  endif()
endforeach()

set(linker_flags "LINKER:-z,relro,-z,now,-z,noexecstack")
check_linker_flag(C ${linker_flags} HAS_RELRO)
if(HAS_RELRO)
  add_link_options(${linker_flags})
endif()

# Fortifying needs optimisation, and a level that a distribution has chosen is left alone.
function(ferry_fortify)
  set(CMAKE_TRY_COMPILE_CONFIGURATION ${CMAKE_BUILD_TYPE})
  set(CMAKE_REQUIRED_FLAGS -Werror)
  foreach(level 3 2)
    unset(CAN_FORTIFY CACHE) # the flags may have changed since the last time
    check_c_source_compiles("
      #if !defined __OPTIMIZE__ || defined _FORTIFY_SOURCE
      #error
      #endif
      #define _FORTIFY_SOURCE ${level}
      #include <string.h>
      int main(void) { return 0; }" CAN_FORTIFY)
    if(CAN_FORTIFY)
      add_compile_definitions(_FORTIFY_SOURCE=${level})
      return()
    endif()
  endforeach()
endfunction()
ferry_fortify()
