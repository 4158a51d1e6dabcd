# spirule-engine is the mechanisms, and spirule-rules what is generated from patterns/.

set(SPIRULE_GENERATED_DIR ${PROJECT_BINARY_DIR}/td)
set(grammar ${SPIRULE_GENERATED_DIR}/grammar)
file(GLOB grammar_json ${SPIRULE_GRAMMAR_DIR}/*.json)
add_custom_command(
  OUTPUT ${grammar}/stamp
  BYPRODUCTS ${grammar}/SPIRVGrammar.td ${grammar}/SPIRVNames.inc ${grammar}/SPIRVTables.inc
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/utils/grammar_to_td.py ${SPIRULE_GRAMMAR_DIR}
          ${SPIRULE_GENERATED_DIR}
  COMMAND ${CMAKE_COMMAND} -E touch ${grammar}/stamp
  DEPENDS ${PROJECT_SOURCE_DIR}/utils/grammar_to_td.py
          ${PROJECT_SOURCE_DIR}/utils/grammar_supplement.json ${grammar_json}
  COMMENT "Reading the SPIR-V grammar"
  VERBATIM)

# Ids are given in this order, so what changes least comes first.
set(patterns ${PROJECT_SOURCE_DIR}/patterns)
file(GLOB prelude RELATIVE ${patterns} CONFIGURE_DEPENDS ${patterns}/prelude/*.td)
file(GLOB_RECURSE ops RELATIVE ${patterns} CONFIGURE_DEPENDS ${patterns}/ops/*.td)
file(GLOB_RECURSE rest RELATIVE ${patterns} CONFIGURE_DEPENDS ${patterns}/*.td)
list(FILTER rest EXCLUDE REGEX "^proofs/")
set(rule_files ${prelude} ops/Builtin.td grammar/SPIRVGrammar.td ${ops} ${rest})
list(REMOVE_DUPLICATES rule_files)
spirule_generate_rules(spirule-generated OUTPUT_DIR ${SPIRULE_GENERATED_DIR} RULE_SET builtInRules
                       INCLUDE_DIRS ${patterns} ${SPIRULE_GENERATED_DIR} FILES ${rule_files}
                       DEPENDS ${grammar}/stamp)
set_property(GLOBAL PROPERTY SPIRULE_RULE_DIRS ${patterns} ${SPIRULE_GENERATED_DIR})
set_property(GLOBAL PROPERTY SPIRULE_RULE_FILES ${rule_files})
set_property(GLOBAL PROPERTY SPIRULE_RULE_SOURCES ${SPIRULE_GENERATED_DIR}/spirule-generated.txt)
list(TRANSFORM rest PREPEND ${patterns}/)
spirule_list_for_editors(FILES ${rest} INCLUDE_DIRS ${patterns} ${SPIRULE_GENERATED_DIR})

# Of what is generated, the first floors see only the prelude and the builtin dialect.
set(core "prelude/|ops/Builtin[.]h")
spirule_add_floor(ir USES support GENERATED ${core})
spirule_add_floor(rewrite USES ir GENERATED ${core})
spirule_add_floor(text USES rewrite GENERATED ${core})
spirule_add_floor(dialects USES text GENERATED .)
spirule_add_floor(spirv/grammar USES dialects GENERATED . HEADERS grammar/)
spirule_add_floor(spirv/binary USES spirv/grammar GENERATED .)
spirule_add_floor(spirv/requirements USES spirv/binary GENERATED .)
spirule_add_floor(spirv/aliases USES spirv/requirements GENERATED .)
spirule_add_floor(spirv/optimise USES spirv/aliases GENERATED .)
spirule_add_floor(spirv/cpu USES spirv/optimise GENERATED .)
spirule_add_floor(compile USES spirv/cpu GENERATED . HEADERS "spirule/[A-Za-z]+[.]h")
target_link_libraries(spirule-compile PRIVATE ${SPIRULE_VALIDATOR} SPIRV-Headers::SPIRV-Headers)
target_link_libraries(spirule-spirv-binary PRIVATE SPIRV-Headers::SPIRV-Headers)
set_source_files_properties(compile/Compiler.cpp PROPERTIES COMPILE_DEFINITIONS
                            SPIRULE_VERSION="${PROJECT_VERSION}")

get_target_property(objects spirule-compile SPIRULE_OBJECTS)
set(sealed ${CMAKE_CURRENT_BINARY_DIR}/spirule-engine.o)
set(seal ${PROJECT_SOURCE_DIR}/utils/cmake/Seal.cmake)
set(archives $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle>)
if(NOT SPIRULE_SHARED_VALIDATOR)
  list(APPEND archives $<TARGET_FILE:${SPIRULE_VALIDATOR}>)
endif()
get_property(floors GLOBAL PROPERTY SPIRULE_FLOORS)
add_custom_command(
  OUTPUT ${sealed}
  COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DNM=${CMAKE_NM}
          -DOBJCOPY=${CMAKE_OBJCOPY} "-DOBJECTS=${objects}" "-DARCHIVES=${archives}"
          -DOUTPUT=${sealed} -P ${seal}
  DEPENDS ${seal} ${floors} ${objects} ${archives}
  COMMENT "Sealing the engine"
  VERBATIM)
if(SPIRULE_SANITIZERS)
  # A sanitizer must start once in a program, and would start again in a sealed object.
  add_library(spirule-engine STATIC ${objects})
  target_link_libraries(spirule-engine PRIVATE ${archives})
else()
  add_library(spirule-engine STATIC ${sealed})
endif()
set_target_properties(spirule-engine PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(spirule-engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                           $<BUILD_INTERFACE:${SPIRULE_GENERATED_DIR}>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
                           $<INSTALL_INTERFACE:${SPIRULE_GENERATED_INCLUDE_DIR}>)
target_compile_features(spirule-engine PUBLIC cxx_std_20)
target_link_libraries(spirule-engine PRIVATE ${SPIRULE_SHARED_VALIDATOR} Threads::Threads)
add_dependencies(spirule-engine spirule-generated)

add_library(spirule-rules STATIC ${spirule-generated_SOURCES})
target_link_libraries(spirule-rules PUBLIC spirule-engine)
add_dependencies(spirule-rules spirule-generated)
spirule_precompile(spirule-rules)
