#include "base/system.h"

#include <dlfcn.h>
#include <string.h>

AnyFunction *loaded_function(const char *library, const char *name) {
    void *handle = dlopen(library, RTLD_NOW | RTLD_NOLOAD);
    if (!handle)
        return NULL;
    void *symbol = dlsym(handle, name);
    dlclose(handle); // whatever loaded it keeps it
    AnyFunction *function;
    memcpy(&function, &symbol, sizeof function); // ISO C has no cast for this
    return function;
}

locale_t plain_locale_begin(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void plain_locale_end(locale_t before) {
    freelocale(uselocale(before));
}
