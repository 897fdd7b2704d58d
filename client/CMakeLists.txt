find_package(Threads REQUIRED)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.c)
add_library(ferry_client STATIC ${core_sources})
target_link_libraries(ferry_client PUBLIC ferry_net Threads::Threads PRIVATE PkgConfig::ENET)

file(GLOB_RECURSE ctl_sources CONFIGURE_DEPENDS ctl/*.c)
add_executable(ferryctl ${ctl_sources})
target_link_libraries(ferryctl PRIVATE ferry_client)

if(FERRY_CLIENT)
  add_subdirectory(window)
endif()
