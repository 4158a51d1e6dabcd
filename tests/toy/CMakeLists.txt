# A program with a rule set of its own, which links the floors up to `text` and no other.
get_property(files GLOBAL PROPERTY SPIRULE_RULE_FILES)
list(FILTER files INCLUDE REGEX "^(prelude/|ops/Builtin[.]td)")
spirule_generate_rules(toy-generated OUTPUT_DIR ${CMAKE_CURRENT_BINARY_DIR} RULE_SET toyRules
                       INCLUDE_DIRS ${PROJECT_SOURCE_DIR}/patterns ${CMAKE_CURRENT_SOURCE_DIR}
                       FILES ${files} Toy.td)
get_target_property(floors spirule-text SPIRULE_OBJECTS)
add_executable(spirule-toy EXCLUDE_FROM_ALL Main.cpp ${toy-generated_SOURCES} ${floors})
target_include_directories(spirule-toy PRIVATE ${CMAKE_CURRENT_BINARY_DIR}
                           ${PROJECT_SOURCE_DIR}/engine ${PROJECT_SOURCE_DIR}/engine/include)
target_compile_options(spirule-toy PRIVATE -O0)
target_link_libraries(spirule-toy PRIVATE spirule-llvm-support Threads::Threads)
add_dependencies(spirule-toy toy-generated)
add_dependencies(spirule-test-programs spirule-toy)
