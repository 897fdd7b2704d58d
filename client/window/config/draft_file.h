/* The maker's draft as a scene file in the profile, and the copies of it that are sent to servers.
 * Several windows or tabs may share the file. A DraftFile starts as all zeroes but for its first
 * two fields, borrows the profile, and owns its buffer. */
#pragma once

#include "client/core/os/profile.h"
#include "common/scene/scene.h"

typedef struct {
    const Profile *profile;
    bool is_earlier; /* It is the file of the draft that the present one has taken the place of. */
    uint64_t known_hash; /* of the file as this program last read or wrote it, or 0 */
    Error read_error;    /* While the file cannot be read or copied, it is not replaced either. */
    Buffer damaged_copy; /* the path at which a damaged draft has been kept, or empty */
} DraftFile;

void draft_file_close(DraftFile *file);

bool draft_file_exists(const Profile *profile);

/* Returns the file's crossing, which the caller releases, if the file has changed since this
 * program last read or wrote it. A damaged file is first copied to a new name. */
Scene *draft_file_read_if_changed(DraftFile *file);

/* Replaces the file atomically. */
bool draft_file_write(DraftFile *file, const Scene *scene, Error *err);

/* Appends the path of a copy that later edits leave as it is, for a room or a lesson. Copies that
 * have not been asked for in a week are deleted. */
bool draft_file_write_copy(const Profile *profile, const Scene *scene, Buffer *path, Error *err);
/* The same, for the draft as it is stored. */
bool draft_file_copy_stored(const Profile *profile, Buffer *path, Error *err);
