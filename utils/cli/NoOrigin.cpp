// Static glibc reads /proc/self/exe at every start, for dlopen to expand $ORIGIN. That takes a
// thirtieth of a small compile, and spirule loads nothing. The linker's --wrap calls this instead.

/// Gives glibc's own value for an unknown folder.
extern "C" long unknownOrigin() __asm__("__wrap__dl_get_origin");
long unknownOrigin() { return -1; }
