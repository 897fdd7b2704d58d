/* Without a callback, libuv's file calls finish at once and need no loop. */
#pragma once

#include <uv.h>

/* Frees what the caller's request holds, and hands on the call's result. */
static inline int fs_call_finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}
