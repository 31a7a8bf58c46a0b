file(GLOB harnesses CONFIGURE_DEPENDS harnesses/*.c)

add_library(sandbox OBJECT fences.c inventor.c require.c sandbox.c)
target_include_directories(sandbox PUBLIC ..)
target_compile_definitions(sandbox PUBLIC SKY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(sandbox PUBLIC sky_engine)
set(fenced posix_spawn posix_spawnp socket fsync time sky_arg_int sky_arg_number)
list(TRANSFORM fenced PREPEND LINKER:--wrap=)
target_link_options(sandbox INTERFACE ${fenced})

add_executable(soak soak.c)
target_link_libraries(soak PRIVATE sandbox)
add_test(NAME soak_test COMMAND soak 20000)

# Every build compiles them, so that they keep up with the engine.
add_library(harnesses OBJECT fuzzer.c mutate.c seeds.c ${harnesses} ../support/grammar.c
                             ../support/random_program.c)
target_link_libraries(harnesses PUBLIC sandbox)

if(SKY_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL Clang)
  # libFuzzer will not start without counters. When only the harnesses have them, the seed alone decides
  # which inputs are tried.
  set_property(SOURCE ${harnesses} PROPERTY COMPILE_OPTIONS -fsanitize-coverage=inline-8bit-counters,pc-table)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE harnesses sandbox)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

  # A few seconds each.
  set(names json scene wander graph dialogue tiles save replay journal mcp tools)
  set(counts 10000 2000 2000 5000 1000 10000 300 1000 600 500 100)
  foreach(name runs IN ZIP_LISTS names counts)
    add_test(NAME fuzz_${name}_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR} ${name}
                                            -runs=${runs})
  endforeach()
endif()
