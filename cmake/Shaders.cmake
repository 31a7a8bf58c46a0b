# sky_embed_shaders(TARGET FOLDER) compiles each FOLDER/NAME.glsl into TARGET as the text `sky_glsl_NAME`,
# declared in "shaders.h". The build runs this same file as a script to write that header and its source.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(sky_embed_shaders target folder)
    file(GLOB shaders CONFIGURE_DEPENDS ${folder}/*.glsl)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/generated)
    add_custom_command(
      OUTPUT ${output}/shaders.h ${output}/shaders.c
      COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${shaders} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding shaders"
      VERBATIM)
    add_custom_target(shaders DEPENDS ${output}/shaders.h) # clang-tidy needs the header, and no more
    add_dependencies(${target} shaders)
    target_sources(${target} PRIVATE ${output}/shaders.h ${output}/shaders.c)
    target_include_directories(${target} PRIVATE ${output})
  endfunction()
  return()
endif()

set(header "#pragma once\n")
set(source "#include \"shaders.h\"\n")
file(GLOB shaders ${FOLDER}/*.glsl)
foreach(shader ${shaders})
  get_filename_component(name ${shader} NAME_WE)
  file(READ ${shader} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND header "extern const char sky_glsl_${name}[];\n")
  string(APPEND source "const char sky_glsl_${name}[] = {${bytes}0};\n")
endforeach()
file(WRITE ${OUTPUT}/shaders.h "${header}")
file(WRITE ${OUTPUT}/shaders.c "${source}")
