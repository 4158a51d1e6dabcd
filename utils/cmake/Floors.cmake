# The floors of the engine. Each is a target, and the build stops if one includes from a later one.

# Run as a script, this file is that check.
if(CMAKE_SCRIPT_MODE_FILE)
  foreach(file IN LISTS FILES)
    file(STRINGS ${file} lines REGEX "^#include \"")
    list(FILTER lines EXCLUDE REGEX "^#include \"(llvm/|${ALLOWED})")
    foreach(line IN LISTS lines)
      message(SEND_ERROR "${file}: ${line} reaches outside what ${TARGET} may use")
    endforeach()
  endforeach()
  return()
endif()

# Makes `target` fail unless each quoted include of the files starts with a match of `allowed`.
function(spirule_check_includes target files allowed)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.includes)
  add_custom_command(OUTPUT ${stamp}
                     COMMAND ${CMAKE_COMMAND} -DTARGET=${target} "-DFILES=${files}"
                             "-DALLOWED=${allowed}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
                     COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
                     DEPENDS ${files} COMMENT "Checking the includes of ${target}" VERBATIM)
  target_sources(${target} PRIVATE ${stamp})
endfunction()

# The standard headers are a third of a file's time. A cache such as ccache saves more, and does not
# work well with precompiled headers.
function(spirule_precompile target)
  if(CMAKE_CXX_COMPILER_LAUNCHER)
    return()
  endif()
  # With one, GCC 12 warns of a short string's buffer wherever a long string is moved.
  set(quiet -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:${quiet}>")
  if(ARGN)
    target_precompile_headers(${target} REUSE_FROM ${ARGN})
  else()
    target_precompile_headers(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Precompiled.h)
  endif()
endfunction()

# spirule_add_floor(<folder> [USES <folder>] [GENERATED <regex>] [HEADERS <regex>])
#
# It may include its own headers, those that USES may, the generated ones that match GENERATED, and
# those that match HEADERS. Its property SPIRULE_OBJECTS lists its objects and all that it uses.
function(spirule_add_floor folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "USES;GENERATED;HEADERS" "")
  set(engine ${PROJECT_SOURCE_DIR}/engine)
  string(REPLACE / - target spirule-${folder})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${engine}/${folder}/*.cpp ${engine}/${folder}/*.h
       ${engine}/include/spirule/${folder}/*.h)
  add_library(${target} OBJECT ${files})
  target_include_directories(${target} PUBLIC ${engine}/include ${engine} ${PROJECT_BINARY_DIR}/td)
  target_link_libraries(${target} PRIVATE spirule-llvm-headers)
  # Seal.cmake needs machine code.
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  set_property(GLOBAL APPEND PROPERTY SPIRULE_FLOORS ${target})

  set(allowed "${folder}/|spirule/${folder}/")
  # A precompiled header is listed among them.
  set(objects $<FILTER:$<TARGET_OBJECTS:${target}>,EXCLUDE,cmake_pch>)
  if(arg_USES)
    string(REPLACE / - below spirule-${arg_USES})
    get_target_property(inherited ${below} SPIRULE_ALLOWED)
    get_target_property(more ${below} SPIRULE_OBJECTS)
    string(APPEND allowed "|${inherited}")
    list(APPEND objects ${more})
  endif()
  # The generator uses `support` too, so that has other flags than the rest under a sanitizer.
  if(folder STREQUAL ir)
    spirule_precompile(${target})
  elseif(arg_USES)
    spirule_precompile(${target} spirule-ir)
  endif()
  if(arg_HEADERS)
    string(APPEND allowed "|${arg_HEADERS}")
  endif()
  set_target_properties(${target} PROPERTIES SPIRULE_ALLOWED ${allowed} SPIRULE_OBJECTS "${objects}")
  if(arg_GENERATED)
    add_dependencies(${target} spirule-generated)
    string(APPEND allowed "|generated/(${arg_GENERATED})")
  endif()
  spirule_check_includes(${target} "${files}" "${allowed}")
endfunction()
