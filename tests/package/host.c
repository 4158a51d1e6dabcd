/* Calls beside_llvm.cpp, which is linked in or is a shared library. */
int compileBesideLlvm(void);

int main(void) { return compileBesideLlvm(); }
