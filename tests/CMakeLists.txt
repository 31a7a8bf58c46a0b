pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC SKY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC sky_base PkgConfig::CMOCKA)
# Our own allocations go through support/allocations.c, which counts them and can make them fail.
target_link_options(test_support INTERFACE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,-u,__wrap_malloc)
# So do our calls that need room on the disk, through support/disk.c.
target_link_options(test_support INTERFACE
                    LINKER:--wrap=write,--wrap=fsync,--wrap=rename,--wrap=link,--wrap=mkdir,-u,__wrap_write)

add_executable(print_program print_program.c)
target_link_libraries(print_program PRIVATE test_support)

add_subdirectory(determinism)
add_subdirectory(fuzz)

# unit/LAYER/NAME_test.c is the program LAYER_NAME_test, linked with that layer and those it stands on.
# Other C files in the folder are helpers that its programs share.
file(GLOB unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*/*_test.c)
foreach(source ${unit_tests})
  string(REGEX MATCH "unit/(.*)/(.*)\\.c" _ ${source})
  set(layer ${CMAKE_MATCH_1})
  set(name ${layer}_${CMAKE_MATCH_2})
  file(GLOB helpers CONFIGURE_DEPENDS unit/${layer}/*.c)
  list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
  if(helpers AND NOT TARGET ${layer}_helpers)
    add_library(${layer}_helpers STATIC ${helpers})
    target_link_libraries(${layer}_helpers PUBLIC sky_${layer} test_support)
  endif()
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:${layer}_helpers> sky_${layer} test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
target_link_libraries(systems_helpers PUBLIC tools_helpers)
target_link_libraries(http_helpers PUBLIC Threads::Threads)
target_link_libraries(editor_helpers PUBLIC tools_helpers http_helpers)

# The tests that work from outside: each python/NAME_test.py, and the official MCP SDKs in mcp_sdk.
file(GLOB python_tests CONFIGURE_DEPENDS python/*_test.py)
foreach(source ${python_tests})
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME ${name} COMMAND python3 -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/python)
endforeach()
add_test(NAME mcp_sdk_test COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/mcp_sdk/clients.test.js)

# The editor's page, in Chromium.
if(SKY_EDITOR)
  file(GLOB page_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/editor/tests/*.test.js)
  foreach(source ${page_tests})
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME page_${name}_test COMMAND node ${source})
  endforeach()
endif()

list(JOIN sanitizers " " sanitizer_flags)
set(variables SKY_BUILD_DIR=${PROJECT_BINARY_DIR} XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache
              SKYWALKER_AUDIO=null CC=${CMAKE_C_COMPILER} "CFLAGS=${sanitizer_flags}"
              LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/lsan.supp:print_suppressions=0)
get_property(all_tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${all_tests} PROPERTIES ENVIRONMENT "${variables}" TIMEOUT 600)
