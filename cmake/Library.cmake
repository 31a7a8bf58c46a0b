# libskywalker, shared and static, made of all the layers. Both export the public API and nothing else.
get_property(objects GLOBAL PROPERTY SKY_OBJECTS)
get_property(system_libraries GLOBAL PROPERTY SKY_SYSTEM_LIBRARIES)

add_library(skywalker_shared SHARED ${objects})
set_target_properties(skywalker_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                                  SOVERSION ${PROJECT_VERSION_MAJOR})

# Visibility means nothing in an archive. Linked into one object first, the hidden names can be made local,
# and then cannot clash with those of a host. LLVM's linker would damage the unwind tables.
add_custom_command(
  OUTPUT skywalker.o
  COMMAND ${GNU_LINKER} -r -o skywalker.o ${objects}
  COMMAND ${GNU_OBJCOPY} --localize-hidden skywalker.o
  DEPENDS sky_engine ${objects}
  COMMENT "Joining the layers into skywalker.o"
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(skywalker_static STATIC skywalker.o)

foreach(library skywalker_shared skywalker_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME skywalker LINKER_LANGUAGE C
                                              ARCHIVE_OUTPUT_DIRECTORY lib LIBRARY_OUTPUT_DIRECTORY lib)
  target_include_directories(${library} INTERFACE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${library} PRIVATE ${system_libraries})
endforeach()

# The pkg-config file finds the prefix from its own place, so an installed tree can be moved.
file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})

# What the static library links with. As Requires.private, it would cost all users those -dev packages.
get_property(packages GLOBAL PROPERTY SKY_PACKAGES)
pkg_check_modules(LINKED REQUIRED QUIET ${packages})
set(static_needs ${LINKED_LDFLAGS} -lcivetweb -lRecast -lDetour -l:libccd.so.2 -lstdc++ -lm -ldl -lpthread)
list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE searched_anyway)
list(REMOVE_ITEM static_needs ${searched_anyway})
list(JOIN static_needs " " static_flags)
configure_file(cmake/skywalker.pc.in skywalker.pc @ONLY)

install(TARGETS skywalker_shared skywalker_static)
install(DIRECTORY include/skywalker TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/skywalker.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
