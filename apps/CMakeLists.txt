file(GLOB sources CONFIGURE_DEPENDS common/*.c)
add_library(apps_common STATIC ${sources})
target_include_directories(apps_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(apps_common PUBLIC skywalker_static)

file(GLOB sources CONFIGURE_DEPENDS cli/*.c)
add_executable(skywalker ${sources})
target_link_libraries(skywalker PRIVATE apps_common)

# All of the player but its main is a library, which tests/unit/player links with.
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
file(GLOB sources CONFIGURE_DEPENDS player/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(sky_player STATIC ${sources})
target_link_libraries(sky_player PUBLIC apps_common PkgConfig::SDL2 m)
add_executable(skywalker-player player/main.c)
target_link_libraries(skywalker-player PRIVATE sky_player)
# A shipped game has its libraries beside it. Unlike a RUNPATH, an RPATH also holds for what those need.
# CMake would end a build's own path in an empty entry, which means the working directory.
set_target_properties(skywalker-player PROPERTIES INSTALL_RPATH $ORIGIN/lib BUILD_WITH_INSTALL_RPATH ON
                                                  INSTALL_RPATH_USE_LINK_PATH ON)
target_link_options(skywalker-player PRIVATE LINKER:--disable-new-dtags)

set_target_properties(skywalker skywalker-player
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS skywalker skywalker-player)
