# The editor's server, and its page: TypeScript that esbuild bundles and the library embeds.
find_library(CIVETWEB civetweb REQUIRED)
sky_link(editor civetweb)

if(NOT SKY_EDITOR)
  set_property(SOURCE src/editor/web/routes.c PROPERTY COMPILE_DEFINITIONS SKY_WITHOUT_PAGE)
  return()
endif()

find_program(NPM npm REQUIRED)
set(page ${PROJECT_SOURCE_DIR}/editor)
set(bundle ${PROJECT_BINARY_DIR}/page)

# All build folders share the packages, and Ninja would install them once for each.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page}/package-lock.json)
if(NOT EXISTS ${page}/node_modules/.package-lock.json
   OR NOT ${page}/node_modules/.package-lock.json IS_NEWER_THAN ${page}/package-lock.json)
  message(NOTICE "Installing the editor's npm packages")
  execute_process(COMMAND ${NPM} ci --ignore-scripts --no-audit --no-fund --loglevel=error
                  WORKING_DIRECTORY ${page} COMMAND_ERROR_IS_FATAL ANY)
endif()

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${page}/src/*)
add_custom_command(
  OUTPUT ${bundle}/editor.js ${bundle}/editor.css
  COMMAND node_modules/.bin/esbuild editor=src/main.ts --bundle --minify --target=es2022 --log-level=warning
          --outdir=${bundle}
  DEPENDS ${page_sources} ${page}/package-lock.json
          ${PROJECT_SOURCE_DIR}/editors/vscode/wander.tmLanguage.json
  WORKING_DIRECTORY ${page}
  COMMENT "Bundling the editor's page"
  VERBATIM)

sky_embed(sky_editor page_html ${page}/src html editor)
sky_embed(sky_editor page_js ${bundle} js editor)
sky_embed(sky_editor page_css ${bundle} css editor)
add_dependencies(page_css page_js) # or Make would bundle for both at once
