// Linked into every program of a sanitized build, so that LeakSanitizer copes with OpenGL drivers.
#include <dlfcn.h>

// All that an unloaded driver still held would look like leaks, so it stays loaded.
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

// LeakSanitizer guesses the extent of a loaded library's thread-local storage, and now and then
// crashes on a wrong guess. It finds that storage without guessing, too.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}
