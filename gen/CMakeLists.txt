file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(spirule-tblgen ${sources})
target_compile_definitions(spirule-tblgen PRIVATE SPIRULE_VERSION="${PROJECT_VERSION}")
target_link_libraries(spirule-tblgen PRIVATE $<TARGET_FILE:LLVMTableGen> spirule-llvm-support)
