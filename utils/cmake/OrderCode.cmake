# Links the functions that most compiles run side by side, in the order of their first call. They are
# a twentieth of the program, and a small compile otherwise spends much of its time paging them in.
# bench/order-code writes the list; a name in it that no longer exists does no harm.

set(hot_sections ${PROJECT_SOURCE_DIR}/utils/cli/hot-sections.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${hot_sections})
file(STRINGS ${hot_sections} sections)
list(TRANSFORM sections REPLACE "^(.+)$" "*(\\1)")
list(JOIN sections "\n" sections)
set(script ${CMAKE_CURRENT_BINARY_DIR}/order-code.ld)
file(CONFIGURE OUTPUT ${script}
     CONTENT "SECTIONS { .text.ordered : {\n${sections}\n} } INSERT BEFORE .text;\n")

include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:-T,${script} SPIRULE_LINKER_ORDERS_CODE)
if(SPIRULE_LINKER_ORDERS_CODE)
  target_link_options(spirule PRIVATE LINKER:-T,${script})
  set_property(TARGET spirule APPEND PROPERTY LINK_DEPENDS ${script})
endif()
