cmake_minimum_required(VERSION 3.20)
project(skywalker VERSION 0.1.0 LANGUAGES C)

option(SKY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SKY_TESTS "Build the tests" ON)
option(SKY_SIMULATION_ONLY "Build just what make check-determinism runs" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Layers.cmake)
include(cmake/Embed.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
sky_package(SLEEF sleef)
sky_package(XXHASH libxxhash)
sky_package(PNG libpng)

sky_layer(base PkgConfig::SLEEF PkgConfig::XXHASH m ${CMAKE_DL_LIBS})
sky_layer(value sky_base)
sky_layer(assets sky_base PkgConfig::PNG)
sky_layer(scene sky_value sky_assets Threads::Threads)
sky_layer(wander sky_value)
# The interpreter copies a value as two words on purpose, and the vectorizer would join them again.
set_source_files_properties(src/wander/vm/interpret.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
sky_layer(sim sky_scene sky_wander)

if(SKY_SIMULATION_ONLY)
  add_subdirectory(tests/determinism)
  return()
endif()

sky_package(EPOXY epoxy)
sky_layer(lsp sky_sim)
sky_layer(render sky_scene PkgConfig::EPOXY Threads::Threads ${CMAKE_DL_LIBS})
sky_embed(sky_render shaders ${PROJECT_SOURCE_DIR}/src/render/gl/shaders glsl)
sky_layer(tools sky_sim sky_render)
sky_embed(sky_tools lessons ${PROJECT_SOURCE_DIR}/src/tools/guide md)
sky_layer(mcp sky_tools)
sky_layer(engine sky_mcp sky_lsp)

include(cmake/Library.cmake)
add_subdirectory(apps/cli)

if(SKY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
