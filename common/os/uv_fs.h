/* Helps to call libuv's file functions synchronously, with no callback and no loop. */
#pragma once

#include <uv.h>

/* Cleans up the caller's request, and returns the call's result. */
static inline int fs_call_finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}
