# What an installation has besides the programs and the libraries: a CMake package, man pages, shell
# completions, the manual and the example games.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/skywalker)
configure_package_config_file(cmake/skywalker-config.cmake.in skywalker-config.cmake
                              INSTALL_DESTINATION ${package_folder}
                              PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(skywalker-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/skywalker-config.cmake
              ${PROJECT_BINARY_DIR}/skywalker-config-version.cmake DESTINATION ${package_folder})

# sky_generate(PROGRAM KIND FILE FOLDER) installs what `PROGRAM --generate KIND` prints as FOLDER/FILE.
function(sky_generate program kind file folder)
  set(output ${PROJECT_BINARY_DIR}/generated/${kind}-${file})
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${program} --generate ${kind} > ${output}
    DEPENDS ${program}
    COMMENT "Writing ${file} for ${kind}")
  add_custom_target(${program}_${kind} ALL DEPENDS ${output})
  install(FILES ${output} DESTINATION ${folder} RENAME ${file})
endfunction()

# Debian's zsh looks in another folder under /usr, which packaging/make-deb sees to.
foreach(program skywalker skywalker-player)
  sky_generate(${program} man ${program}.1 ${CMAKE_INSTALL_MANDIR}/man1)
  sky_generate(${program} bash ${program} ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  sky_generate(${program} zsh _${program} ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  sky_generate(${program} fish ${program}.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endforeach()

install(FILES packaging/notices.txt DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR}
        REGEX "/(\\.[^/]*|build|__pycache__)$" EXCLUDE)
