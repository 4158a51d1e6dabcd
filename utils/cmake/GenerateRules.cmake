# spirule_generate_rules(<name> OUTPUT_DIR <dir> RULE_SET <function> INCLUDE_DIRS <dir>...
#                        FILES <relative path>... [DEPENDS <file>...] [BASE <list>] [TRUSTED])
#
# Runs spirule-tblgen over the files, which are found under the include directories. Makes the target
# <name>, and sets <name>_SOURCES to the generated C++. Headers are under <dir>/generated.
# A source that BASE, the <name>.txt of another run, lists as it is, is left for that library to supply.
function(spirule_generate_rules name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "TRUSTED" "OUTPUT_DIR;RULE_SET;BASE" "INCLUDE_DIRS;FILES;DEPENDS")
  set(root ${arg_OUTPUT_DIR}/${name}.td)
  set(generated ${arg_OUTPUT_DIR}/generated)
  set(includes "")
  set(sources ${generated}/AtomTable.cpp ${generated}/OpTable.cpp ${generated}/RuleSet.cpp
              ${generated}/SyntaxTable.cpp)
  set(headers "")
  foreach(file IN LISTS arg_FILES)
    string(APPEND includes "include \"${file}\"\n")
    string(REGEX REPLACE "\\.td$" "" stem ${file})
    list(APPEND sources ${generated}/${stem}.cpp)
    list(APPEND headers ${generated}/${stem}.h ${generated}/builders/${stem}.h)
  endforeach()
  file(CONFIGURE OUTPUT ${root} CONTENT "${includes}")
  list(TRANSFORM arg_INCLUDE_DIRS PREPEND -I)
  list(TRANSFORM arg_BASE PREPEND --base= OUTPUT_VARIABLE flags)
  if(arg_TRUSTED)
    list(APPEND flags --trusted)
  endif()

  # The list of files is the stamp; the files themselves change only when their contents do.
  set(stamp ${arg_OUTPUT_DIR}/${name}.txt)
  add_custom_command(
    OUTPUT ${stamp}
    BYPRODUCTS ${sources} ${headers}
    COMMAND spirule::tblgen --gen-cpp=${generated} --rule-set=${arg_RULE_SET} ${arg_INCLUDE_DIRS}
            ${flags} ${root} -o ${stamp} -d ${stamp}.d
    DEPENDS spirule::tblgen ${root} ${arg_BASE} ${arg_DEPENDS}
    DEPFILE ${stamp}.d
    COMMENT "Generating ${name}"
    VERBATIM)
  add_custom_target(${name} DEPENDS ${stamp})
  # When GCC splits off a matcher's cold part, it often takes the common return along.
  set(options -Wno-unused -Wno-unused-parameter -Wno-parentheses -Wno-cast-function-type
              $<$<CXX_COMPILER_ID:GNU>:-fno-reorder-blocks-and-partition>)
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${options}")
  set(${name}_SOURCES ${sources} PARENT_SCOPE)
endfunction()
