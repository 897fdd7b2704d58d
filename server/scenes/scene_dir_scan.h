/* Reads the host's folder of scene files, and logs the errors in each. It can run on any thread,
 * because it never retains or releases the scenes that it is given. */
#pragma once

#include "common/catalog/catalog.h"

#include <stdatomic.h>

enum { MAX_SCENE_DIR_FILES = 1000, MAX_SCENE_DIR_BYTES = 32 << 20 };

typedef struct {
    char name[256];
    Scene *loaded;   /* the file's scene, if it is valid and has changed; owned by the list */
    Scene *previous; /* the scene that was served from this file before */
    Scene *served;   /* one of those two, or NULL */
    bool is_faulty;
} SceneDirFile;

/* Sorted by name. */
typedef LIST_OF(SceneDirFile) SceneDirFiles;

typedef struct {
    const char *path;
    const Catalog *catalog; /* Only its shipped scenes are read. */
    const SceneDirFiles *previous_files;
    atomic_bool cancelled;
} SceneDirScan;

/* Returns false only if the folder itself cannot be read, or if the scan is cancelled. */
bool scene_dir_scan(const SceneDirScan *scan, SceneDirFiles *files, Error *err);
void scene_dir_files_free(SceneDirFiles *files);
