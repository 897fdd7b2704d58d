/* A data folder that waits inside another one, for that folder's server to merge its records and
 * results. A client puts the folder of a second solo game there, and the server deletes it once it
 * is merged. The caller owns the paths. */
#pragma once

#include "common/base/error.h"
#include "protocol/protocol.h"

/* What the public key `from` has in the waiting folder will belong to the key `to`. */
typedef struct {
    uint8_t from[KEY_SIZE], to[KEY_SIZE];
} KeyChange;

/* Moves `folder` into `data_folder`, atomically. No server may be using either. */
bool merge_folder_submit(const char *folder, const char *data_folder, const KeyChange *change,
                         Error *err);

/* Returns whether this entry of a data folder is one that was submitted. */
bool merge_folder_is_waiting(const char *data_folder, const char *name);
bool merge_folder_read_keys(const char *folder, KeyChange *change, Error *err);
