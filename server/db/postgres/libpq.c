#include "server/db/postgres/libpq.h"

#include <uv.h>

Libpq pq;

bool libpq_load(Error *err) {
    static uv_lib_t library;
    static bool is_loaded;
    if (is_loaded) return true;
    is_loaded = uv_dlopen("libpq.so.5", &library) == 0;
#define LOAD(name) is_loaded = is_loaded && uv_dlsym(&library, "PQ" #name, (void **)&pq.name) == 0;
    LIBPQ_FUNCTIONS(LOAD)
#undef LOAD
    if (is_loaded) return true;
    error_set(err, REASON_SYSTEM,
              "--database needs PostgreSQL's client library, version 14 or later. Install the "
              "package libpq5. It cannot be loaded: %s.",
              uv_dlerror(&library));
    uv_dlclose(&library);
    return false;
}
