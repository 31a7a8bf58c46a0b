# sky_embed_files(TARGET GROUP FOLDER PATTERN) compiles the files that match FOLDER/PATTERN into TARGET as
# the list `sky_GROUP` of base/embedded.h, declared in "GROUP.h". The pattern ** takes all files at any depth.
# The build runs this same file as a script to write the source.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(sky_embed_files target group folder pattern)
    if(pattern STREQUAL "**")
      file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
    else()
      file(GLOB names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${pattern})
    endif()
    list(FILTER names EXCLUDE REGEX "(^|/)\\.") # what an engine or an editor leaves behind
    list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE files)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/${group})
    file(GENERATE OUTPUT ${output}.list CONTENT "${names}")
    file(GENERATE OUTPUT ${output}.h
         CONTENT "#pragma once\n#include \"base/embedded.h\"\nextern const sky_embedded sky_${group}[];\n")
    add_custom_command(
      OUTPUT ${output}.c
      COMMAND ${CMAKE_COMMAND} -DGROUP=${group} -DFOLDER=${folder} -DOUTPUT=${output} -P
              ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${files} ${output}.list ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${group}"
      VERBATIM)
    target_sources(${target} PRIVATE ${output}.c)
    target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)
  endfunction()
  return()
endif()

file(READ ${OUTPUT}.list names)
file(WRITE ${OUTPUT}.c "#include \"${GROUP}.h\"\n")
set(count 0)
foreach(name ${names})
  file(READ ${FOLDER}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  math(EXPR count "${count} + 1")
  file(APPEND ${OUTPUT}.c "static const unsigned char file${count}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${name}\", {(const char *)file${count}, sizeof file${count} - 1}},\n")
endforeach()
file(APPEND ${OUTPUT}.c "const sky_embedded sky_${GROUP}[] = {\n${rows}    {0}};\n")
