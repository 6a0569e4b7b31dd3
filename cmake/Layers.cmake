# A folder includes only from the folders below it. To make the compiler enforce that, no layer
# has the source root on its include path: each gets a directory of links to what it may see.

function(flipsim_restrict_includes target)
  set(view "${PROJECT_BINARY_DIR}/layers/${target}")
  file(REMOVE_RECURSE "${view}")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path PARENT_PATH parent)
    file(MAKE_DIRECTORY "${view}/${parent}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${path}" "${view}/${path}" SYMBOLIC)
  endforeach()
  target_include_directories(${target} PRIVATE "${view}" "${PROJECT_SOURCE_DIR}/include")
endfunction()

# flipsim_layer(NAME SEES folders and headers... LINKS targets... SOURCES files...)
function(flipsim_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" "SEES;LINKS;SOURCES")
  add_library(${name} STATIC ${LAYER_SOURCES})
  target_link_libraries(${name} PUBLIC ${LAYER_LINKS})
  flipsim_restrict_includes(${name} ${LAYER_SEES})
endfunction()
