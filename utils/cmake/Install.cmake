# `cmake --install` and `cpack`. Nothing that is installed names the prefix, so it can be moved.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/spirule)
set(patterns_dir ${CMAKE_INSTALL_DATADIR}/spirule/patterns)
get_property(rule_files GLOBAL PROPERTY SPIRULE_RULE_FILES)

install(TARGETS spirule spirule-opt spirule-tblgen spirule-c spirule-engine spirule-rules spirule-cli
                spirule-main spirule-opt-main EXPORT spirule)
if(TARGET spirule-prove)
  install(TARGETS spirule-prove OPTIONAL)
endif()
install(DIRECTORY engine/include/ TYPE INCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/td/generated DESTINATION ${SPIRULE_GENERATED_INCLUDE_DIR}
        FILES_MATCHING PATTERN *.h)
install(DIRECTORY patterns/ ${PROJECT_BINARY_DIR}/td/grammar DESTINATION ${patterns_dir}
        FILES_MATCHING PATTERN *.td)
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC)

install(EXPORT spirule NAMESPACE spirule:: FILE spiruleTargets.cmake DESTINATION ${package_dir})
configure_package_config_file(utils/cmake/spiruleConfig.cmake.in package/spiruleConfig.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS patterns_dir)
write_basic_package_version_file(package/spiruleConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/spiruleConfig.cmake
              ${PROJECT_BINARY_DIR}/package/spiruleConfigVersion.cmake utils/cmake/Functions.cmake
              utils/cmake/GenerateRules.cmake DESTINATION ${package_dir})

function(spirule_install_pkg_config name cflags libs)
  file(RELATIVE_PATH up /prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig /prefix)
  file(CONFIGURE OUTPUT package/${name}.pc @ONLY CONTENT [[
prefix=${pcfiledir}/@up@
libdir=${prefix}/@CMAKE_INSTALL_LIBDIR@

Name: @name@
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${prefix}/@CMAKE_INSTALL_INCLUDEDIR@ @cflags@
Libs: -L${libdir} @libs@
]])
  install(FILES ${PROJECT_BINARY_DIR}/package/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
spirule_install_pkg_config(spirule "-I\${prefix}/${SPIRULE_GENERATED_INCLUDE_DIR}"
                           "-lspirule-rules -lspirule-engine -pthread")
spirule_install_pkg_config(spirule-c "" -lspirule)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "The spirule authors")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6")
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  include(CPack)
endif()
