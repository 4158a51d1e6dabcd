# `cmake --install` and `cpack`. Nothing that is installed names the prefix, so it can be moved.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/spirule)
set(patterns_dir ${CMAKE_INSTALL_DATADIR}/spirule/patterns)
get_property(rule_files GLOBAL PROPERTY SPIRULE_RULE_FILES)

install(TARGETS spirule spirule-opt spirule-tblgen spirule-c spirule-engine spirule-rules spirule-cli
                spirule-main spirule-opt-main spirule-capi EXPORT spirule)
foreach(optional spirule-run spirule-mlir)
  if(TARGET ${optional})
    install(TARGETS ${optional} EXPORT spirule)
  endif()
endforeach()
if(TARGET spirule-prove)
  install(TARGETS spirule-prove OPTIONAL)
endif()

# Each header is headed by a line that says whether it is stable; docs/library.md has the list. The
# headers of the built-in rules are left out, since only the engine includes them.
set(stable "spirule/[^/]+[.]h|spirule/ir/Builder[.]h|/builders/ops/|generated/prelude/Builtin[.]h")
install(DIRECTORY engine/include/ TYPE INCLUDE)
foreach(folder ops prelude grammar builders/ops)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/td/generated/${folder}/
          DESTINATION ${SPIRULE_GENERATED_INCLUDE_DIR}/generated/${folder} FILES_MATCHING PATTERN *.h)
endforeach()
string(CONFIGURE [[
  cmake_path(APPEND CMAKE_INSTALL_PREFIX "@CMAKE_INSTALL_INCLUDEDIR@" OUTPUT_VARIABLE folder)
  cmake_path(ABSOLUTE_PATH folder)
  set(folder "$ENV{DESTDIR}${folder}")
  file(GLOB_RECURSE headers RELATIVE "${folder}" "${folder}/spirule/*.h")
  foreach(header IN LISTS headers)
    set(mark "Detail: only what spirule's manual shows of this header is kept between releases.")
    if(header MATCHES "@stable@")
      set(mark "Stable: a release that breaks a use of this header says so in its changelog.")
    endif()
    file(READ "${folder}/${header}" text)
    if(NOT text MATCHES "^/[*] (Detail|Stable): ")
      file(WRITE "${folder}/${header}" "/* ${mark} */\n${text}")
    endif()
  endforeach()
]] marking @ONLY)
install(CODE "${marking}")

install(DIRECTORY patterns/ ${PROJECT_BINARY_DIR}/td/grammar DESTINATION ${patterns_dir}
        FILES_MATCHING PATTERN *.td)
install(DIRECTORY docs/ TYPE DOC)
set(reference ${PROJECT_BINARY_DIR}/reference.md)
set(generated ${PROJECT_BINARY_DIR}/td/spirule-generated)
add_custom_command(OUTPUT ${reference}
                   COMMAND spirule-tblgen --gen-docs -I${PROJECT_SOURCE_DIR}/patterns
                           -I${PROJECT_BINARY_DIR}/td ${generated}.td -o ${reference}
                   DEPENDS spirule-tblgen spirule-generated ${generated}.txt
                   COMMENT "Writing the reference" VERBATIM)
add_custom_target(spirule-reference ALL DEPENDS ${reference})
install(FILES LICENSE CHANGELOG.md ${reference} TYPE DOC)

install(EXPORT spirule NAMESPACE spirule:: FILE spiruleTargets.cmake DESTINATION ${package_dir})
configure_package_config_file(utils/cmake/spiruleConfig.cmake.in package/spiruleConfig.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS patterns_dir)
write_basic_package_version_file(package/spiruleConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/spiruleConfig.cmake
              ${PROJECT_BINARY_DIR}/package/spiruleConfigVersion.cmake utils/cmake/Functions.cmake
              utils/cmake/GenerateRules.cmake ${generated}.txt DESTINATION ${package_dir})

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
                           "-lspirule-rules -lspirule-engine ${SPIRULE_SHARED_VALIDATOR} -pthread")
spirule_install_pkg_config(spirule-c "" -lspirule)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "The spirule authors")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6")
  # For spirule-run, and for spirule-tblgen --prove.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd, libz3-4")
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  include(CPack)
endif()
