# sky_package(NAME MODULE) finds a pkg-config module as the target PkgConfig::NAME.
function(sky_package name module)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${module})
  set_property(GLOBAL APPEND PROPERTY SKY_PACKAGES ${module})
endfunction()

# sky_layer(NAME DEPENDENCY...) builds src/NAME as the static library sky_NAME, and notes it for
# Library.cmake.
function(sky_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/physics/ode/[^/]*$") # see Physics.cmake
  add_library(sky_${name} STATIC ${sources})
  target_include_directories(sky_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(sky_${name} PUBLIC ${ARGN})

  list(FILTER ARGN EXCLUDE REGEX "^sky_")
  set_property(GLOBAL APPEND PROPERTY SKY_SYSTEM_LIBRARIES ${ARGN})
  set_property(GLOBAL APPEND PROPERTY SKY_OBJECTS $<TARGET_OBJECTS:sky_${name}>)
endfunction()

# sky_link(LAYER LIBRARY...) gives a layer more libraries of the system.
function(sky_link name)
  target_link_libraries(sky_${name} PUBLIC ${ARGN})
  set_property(GLOBAL APPEND PROPERTY SKY_SYSTEM_LIBRARIES ${ARGN})
endfunction()
