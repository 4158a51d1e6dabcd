file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(spirule-tblgen ${sources} ${PROJECT_SOURCE_DIR}/engine/text/Format.cpp)
target_include_directories(spirule-tblgen PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_compile_definitions(spirule-tblgen PRIVATE SPIRULE_VERSION="${PROJECT_VERSION}")
target_link_libraries(spirule-tblgen PRIVATE $<TARGET_FILE:LLVMTableGen> spirule-llvm-support)
# The rest of the build waits for it, and it runs for a fraction of a second.
target_compile_options(spirule-tblgen PRIVATE $<$<CONFIG:Release>:-Og>)
