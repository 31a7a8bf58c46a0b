# sky_embed(TARGET GROUP FOLDER EXTENSION) compiles each FOLDER/NAME.EXTENSION into TARGET as the text
# `sky_EXTENSION_NAME`, declared in "GROUP.h". The build runs this same file as a script to write that header
# and its source. A further argument is the only NAME to take, which the build may make first.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  add_custom_target(embedded) # all the headers, which is all that clang-tidy needs

  function(sky_embed target group folder extension)
    if(ARGN)
      set(texts ${folder}/${ARGN}.${extension})
    else()
      file(GLOB texts CONFIGURE_DEPENDS ${folder}/*.${extension})
    endif()
    set(output ${CMAKE_CURRENT_BINARY_DIR}/generated)
    add_custom_command(
      OUTPUT ${output}/${group}.h ${output}/${group}.c
      COMMAND ${CMAKE_COMMAND} -DGROUP=${group} -DFOLDER=${folder} -DEXTENSION=${extension} -DOUTPUT=${output}
              -DONLY=${ARGN} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${texts} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${group}"
      VERBATIM)
    add_custom_target(${group} DEPENDS ${output}/${group}.h)
    add_dependencies(embedded ${group})
    add_dependencies(${target} ${group})
    target_sources(${target} PRIVATE ${output}/${group}.h ${output}/${group}.c)
    target_include_directories(${target} PRIVATE ${output})
  endfunction()
  return()
endif()

set(header "#pragma once\n")
set(source "#include \"${GROUP}.h\"\n")
if(NOT ONLY)
  set(ONLY *)
endif()
file(GLOB texts ${FOLDER}/${ONLY}.${EXTENSION})
foreach(text ${texts})
  get_filename_component(name ${text} NAME_WE)
  file(READ ${text} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND header "extern const char sky_${EXTENSION}_${name}[];\n")
  string(APPEND source "const char sky_${EXTENSION}_${name}[] = {${bytes}0};\n")
endforeach()
file(WRITE ${OUTPUT}/${GROUP}.h "${header}")
file(WRITE ${OUTPUT}/${GROUP}.c "${source}")
