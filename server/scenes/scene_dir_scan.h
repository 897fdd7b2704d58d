/* Reads the host's folder of scene files, and logs what is wrong with each. It may run on any
 * thread: it only looks at the scenes that it is given, and never holds or releases them. */
#pragma once

#include "common/catalog/catalog.h"

#include <stdatomic.h>

enum { MAX_SCENE_DIR_FILES = 1000, MAX_SCENE_DIR_BYTES = 32 << 20 };

typedef struct {
    char name[256];
    Scene *fresh;  /* what the file holds now, if that is good and has changed; the list owns it */
    Scene *former; /* what was served from it before */
    Scene *served; /* one of those two, or NULL */
    bool is_faulty;
} SceneDirFile;

/* In the order of their names. */
typedef LIST_OF(SceneDirFile) SceneDirFiles;

typedef struct {
    const char *path;
    const Catalog *catalog; /* only its shipped scenes are looked at */
    const SceneDirFiles *before;
    atomic_bool cancelled;
} Folder;

/* Gives false only if the folder itself cannot be read, or on being cancelled. */
bool folder_read(const Folder *folder, SceneDirFiles *files, Error *err);
void hosted_files_free(SceneDirFiles *files);
