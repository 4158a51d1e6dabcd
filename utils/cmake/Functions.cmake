# What spirule offers to other CMake projects, installed or fetched. docs/library.md describes it.

include(${CMAKE_CURRENT_LIST_DIR}/GenerateRules.cmake)
option(SPIRULE_STATIC_PROGRAMS "Link programs statically, so that they start in a millisecond" ON)

# An executable of one of the `main` libraries and a rule set.
function(spirule_add_program name main rules)
  # CMake wants a source file in each executable.
  set(empty ${CMAKE_CURRENT_BINARY_DIR}/${name}-empty.cpp)
  file(CONFIGURE OUTPUT ${empty} CONTENT "")
  add_executable(${name} ${empty})
  target_link_libraries(${name} PRIVATE ${main} ${rules})
  target_link_options(${name} PRIVATE LINKER:--gc-sections)
  if(SPIRULE_STATIC_PROGRAMS AND NOT SPIRULE_SHARED_VALIDATOR AND NOT SPIRULE_SANITIZERS
     AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    # LLVM's Support names these two in code that is dropped, and static glibc would warn of them.
    target_link_options(${name} PRIVATE -static LINKER:--wrap=getpwnam_r,--wrap=getpwuid_r)
  endif()
endfunction()

# A shared library of the C API and a rule set. All but the C library is linked in and hidden.
function(spirule_add_c_api name capi rules)
  set(empty ${CMAKE_CURRENT_BINARY_DIR}/${name}-empty.cpp)
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  file(CONFIGURE OUTPUT ${empty} CONTENT "")
  file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: spirule_*; local: *; };\n")
  add_library(${name} SHARED ${empty})
  target_link_libraries(${name} PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,${capi}> ${rules})
  target_link_options(${name} PRIVATE LINKER:--gc-sections LINKER:--version-script=${exports})
  if(NOT SPIRULE_SHARED_VALIDATOR)
    target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endfunction()

# spirule_add_rules(<target> FILES <td>... [SOURCES <cpp>...] [OPT <name>] [COMPILER <name>]
#                   [C_API <name>] [TRUSTED])
function(spirule_add_rules target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "TRUSTED" "OPT;COMPILER;C_API" "FILES;SOURCES")
  if(NOT arg_FILES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: spirule_add_rules(<target> FILES <td>... [SOURCES <cpp>...] "
                        "[OPT <name>] [COMPILER <name>] [C_API <name>] [TRUSTED])")
  endif()
  # The built-in files come first, so that their ops and terms keep the ids that the engine knows.
  get_property(files GLOBAL PROPERTY SPIRULE_RULE_FILES)
  get_property(directories GLOBAL PROPERTY SPIRULE_RULE_DIRS)
  get_property(base GLOBAL PROPERTY SPIRULE_RULE_SOURCES)
  set(own_files "")
  foreach(file IN LISTS arg_FILES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file PARENT_PATH directory)
    cmake_path(GET file FILENAME name)
    if(name IN_LIST files)
      message(FATAL_ERROR "spirule_add_rules: two files are called ${name}")
    endif()
    list(APPEND own_files ${file})
    list(APPEND directories ${directory})
    list(APPEND files ${name})
  endforeach()
  list(REMOVE_DUPLICATES directories)

  set(output ${CMAKE_CURRENT_BINARY_DIR}/${target}.td)
  if(arg_TRUSTED)
    list(APPEND base TRUSTED)
  endif()
  spirule_generate_rules(${target}-generated OUTPUT_DIR ${output} RULE_SET builtInRules BASE ${base}
                         INCLUDE_DIRS ${directories} FILES ${files} DEPENDS ${own_files})
  add_library(${target} STATIC ${${target}-generated_SOURCES} ${arg_SOURCES})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${output}>)
  target_link_libraries(${target} PUBLIC spirule::spirule)
  # It may go into a shared library, which should export nothing of it.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden)
  add_dependencies(${target} ${target}-generated)
  if(TARGET spirule-generated)
    add_dependencies(${target}-generated spirule-generated)
  endif()
  spirule_list_for_editors(FILES ${own_files} INCLUDE_DIRS ${directories})

  if(arg_OPT)
    spirule_add_program(${arg_OPT} spirule::opt-main ${target})
  endif()
  if(arg_COMPILER)
    spirule_add_program(${arg_COMPILER} spirule::compiler-main ${target})
  endif()
  if(arg_C_API)
    spirule_add_c_api(${arg_C_API} spirule::capi ${target})
    target_include_directories(${arg_C_API} INTERFACE
                               $<TARGET_PROPERTY:spirule::c,INTERFACE_INCLUDE_DIRECTORIES>)
  endif()
endfunction()

# spirule_add_kernels(<target> FILES <mlir>... [OPTIONS <option>...] [REFLECT]
#                     [OUTPUT_DIRECTORY <dir>] [COMPILER <target>])
function(spirule_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "REFLECT" "OUTPUT_DIRECTORY;COMPILER" "FILES;OPTIONS")
  if(NOT arg_FILES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: spirule_add_kernels(<target> FILES <mlir>... [OPTIONS <option>...] "
                        "[REFLECT] [OUTPUT_DIRECTORY <dir>] [COMPILER <target>])")
  endif()
  if(NOT arg_COMPILER)
    set(arg_COMPILER spirule::compiler)
  endif()
  set(directory "${arg_OUTPUT_DIRECTORY}")
  cmake_path(ABSOLUTE_PATH directory BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
  file(MAKE_DIRECTORY ${directory})
  set(all_outputs "")
  foreach(file IN LISTS arg_FILES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file STEM LAST_ONLY name)
    cmake_path(APPEND directory ${name} OUTPUT_VARIABLE stem)
    set(outputs ${stem}.spv)
    set(reflect "")
    if(arg_REFLECT)
      list(APPEND outputs ${stem}.json)
      set(reflect --reflect=${stem}.json)
    endif()
    # The build system supplies the parallelism.
    add_custom_command(OUTPUT ${outputs}
                       COMMAND ${arg_COMPILER} ${file} -o ${stem}.spv --threads=1 ${reflect}
                               ${arg_OPTIONS}
                       DEPENDS ${file} ${arg_COMPILER} COMMENT "Compiling ${name} to SPIR-V" VERBATIM)
    list(APPEND all_outputs ${outputs})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${all_outputs})
  set_target_properties(${target} PROPERTIES SPIRULE_OUTPUTS "${all_outputs}")
endfunction()

# Adds .td files to the compile database that tblgen-lsp-server reads.
function(spirule_list_for_editors)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "FILES;INCLUDE_DIRS")
  foreach(file IN LISTS arg_FILES)
    set_property(GLOBAL APPEND_STRING PROPERTY SPIRULE_TABLEGEN_DATABASE
                 "--- !FileInfo:\n  filepath: \"${file}\"\n  includes: \"${arg_INCLUDE_DIRS}\"\n")
  endforeach()
  get_property(database GLOBAL PROPERTY SPIRULE_TABLEGEN_DATABASE)
  file(WRITE ${CMAKE_BINARY_DIR}/tablegen_compile_commands.yml "${database}")
endfunction()
