file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/Main.cpp$")
add_library(spirule-gen STATIC ${sources} ${PROJECT_SOURCE_DIR}/engine/text/Format.cpp)
target_include_directories(spirule-gen PRIVATE ${PROJECT_SOURCE_DIR}/engine
                                       PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(spirule-gen PUBLIC $<TARGET_FILE:LLVMTableGen> spirule-llvm-support)
# The rest of the build waits for it, and it runs for a fraction of a second.
target_compile_options(spirule-gen PRIVATE -Og)

add_executable(spirule-tblgen Main.cpp)
target_compile_definitions(spirule-tblgen PRIVATE SPIRULE_VERSION="${PROJECT_VERSION}")
target_link_libraries(spirule-tblgen PRIVATE spirule-gen)

add_subdirectory(prove)
