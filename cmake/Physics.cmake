# sky_solver is src/systems/physics/ode and Debian's libode.a, joined into one object in which only our names
# are global. So ODE's calls can be sent to cage.c, a host may have an ODE of its own, and code that was not
# built for a shared library can go into one.
pkg_check_modules(ODE REQUIRED ode)
find_library(ODE_ARCHIVE libode.a HINTS ${ODE_LIBRARY_DIRS} ${ODE_LIBDIR} REQUIRED)
find_library(CCD_LIBRARY libccd.so.2 HINTS ${ODE_LIBRARY_DIRS} ${ODE_LIBDIR} REQUIRED)

add_library(sky_solver_parts OBJECT src/systems/physics/ode/cage.c src/systems/physics/ode/solver.c)
target_link_libraries(sky_solver_parts PRIVATE sky_base)
target_include_directories(sky_solver_parts SYSTEM PRIVATE ${ODE_INCLUDE_DIRS})

# With clang, CMake prefers LLVM's linker, which cannot dissolve ODE's section groups.
find_program(GNU_LINKER NAMES ${CMAKE_C_COMPILER_TARGET}-ld.bfd ld.bfd REQUIRED)
find_program(GNU_OBJCOPY NAMES ${CMAKE_C_COMPILER_TARGET}-objcopy objcopy REQUIRED)

set(caged dAlloc dRealloc dFree dDebug dError dMessage dRandInt atan2 sincos asin acos asinf acosf)
list(APPEND caged _Znwm _Znam _ZdlPvm _ZdaPv _ZdaPvm) # new and delete
list(TRANSFORM caged PREPEND --wrap=)
set(solver ${PROJECT_BINARY_DIR}/solver.o)
add_custom_command(
  OUTPUT ${solver}
  COMMAND ${GNU_OBJCOPY} --redefine-sym stdout=sky_caged_stream ${ODE_ARCHIVE} libode_caged.a
  COMMAND ${GNU_LINKER} -r --force-group-allocation ${caged} -o ${solver} $<TARGET_OBJECTS:sky_solver_parts>
          libode_caged.a
  COMMAND ${GNU_OBJCOPY} --wildcard --keep-global-symbol=sky_* ${solver}
  DEPENDS sky_solver_parts $<TARGET_OBJECTS:sky_solver_parts> ${ODE_ARCHIVE}
  COMMENT "Joining ODE into solver.o"
  COMMAND_EXPAND_LISTS VERBATIM)

add_library(sky_solver STATIC ${solver})
set_target_properties(sky_solver PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(sky_solver PUBLIC sky_base)
# By its full name, which a C compiler for another CPU finds without a C++ one beside it.
sky_link(solver ${CCD_LIBRARY} -l:libstdc++.so.6)
set_property(GLOBAL APPEND PROPERTY SKY_OBJECTS ${solver})

# The vectorizer's pairs straddle vectors of three doubles, which costs a pile a twentieth of its time.
set_property(SOURCE src/systems/physics/step/impulses.c PROPERTY COMPILE_OPTIONS -fno-tree-slp-vectorize)
