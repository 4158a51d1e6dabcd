# A script that links OBJECTS, and what they use of ARCHIVES, into the one object OUTPUT, in which
# only spirule's own symbols are global. A user's link then sees nothing of our LLVM or
# SPIRV-Tools, and can have any other. Each function keeps its section, for --gc-sections.

cmake_minimum_required(VERSION 3.25)

function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  return(PROPAGATE output)
endfunction()

# A group of sections would be dropped in favour of the user's group of the same name.
set(open ${OUTPUT}.open)
run(${COMPILER} -r -nostdlib -fuse-ld=bfd -Wl,--force-group-allocation -o ${open} ${OBJECTS}
    ${ARCHIVES})
# GCC's unique symbols become local only by way of weak ones.
run(${NM} --portability --extern-only --defined-only ${open})
string(REGEX MATCHALL "[^ \n]+ u " unique "${output}")
list(TRANSFORM unique REPLACE "^(.+) u $" "--weaken-symbol=\\1")
run(${OBJCOPY} ${unique} ${open})
run(${OBJCOPY} --wildcard --keep-global-symbol=*7spirule* --localize-symbol=*4llvm* ${open}
    ${OUTPUT})
file(REMOVE ${open})
