file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/Main.cpp$")
add_library(spirule-gen STATIC ${sources})
target_include_directories(spirule-gen PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(spirule-gen PUBLIC $<TARGET_FILE:LLVMTableGen> spirule-llvm-support
                                  PRIVATE spirule-support)
spirule_check_includes(spirule-gen "${sources}" "support/|spirule/support/|[A-Za-z]+[.]h")
# The rest of the build waits for it, and it runs for a fraction of a second.
target_compile_options(spirule-gen PRIVATE -Og)
spirule_precompile(spirule-gen)

# How a program finds the built-in files: once installed, and in this tree.
file(RELATIVE_PATH from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/spirule/patterns)
set_source_files_properties(Reading.cpp PROPERTIES COMPILE_DEFINITIONS
                            SPIRULE_PATTERNS_FROM_BIN="${from_bin}")
file(GENERATE OUTPUT $<TARGET_FILE_DIR:spirule-tblgen>/spirule-tblgen.includes
     CONTENT "${PROJECT_SOURCE_DIR}/patterns\n${PROJECT_BINARY_DIR}/td\n")

add_executable(spirule-tblgen Main.cpp)
target_compile_definitions(spirule-tblgen PRIVATE SPIRULE_VERSION="${PROJECT_VERSION}")
target_link_libraries(spirule-tblgen PRIVATE spirule-gen)

add_subdirectory(prove)
