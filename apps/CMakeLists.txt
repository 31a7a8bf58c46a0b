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

set_target_properties(skywalker skywalker-player
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS skywalker skywalker-player)
