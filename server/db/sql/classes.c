/* Stores classes and their scenes, with the tables by which a code or a key finds its class. */
#include "server/base/limits.h"
#include "server/db/sql/sql.h"

/* ---- Reading ---- */

bool db_find_class(Db *db, const ClassCode *code, uint32_t *id, Error *err) {
    *id = (uint32_t)sql_select_integer(db, "SELECT class FROM class_codes WHERE code = ?",
                                       WITH(sql_text(code->text)));
    return sql_finish(db, err);
}

bool db_list_classes(Db *db, const PublicKey *key, ClassListing *listing, Error *err) {
    SqlRows *rows = sql_select(
        db,
        "SELECT listing, hash FROM class_devices JOIN classes ON id = class WHERE key = ?"
        "    ORDER BY used DESC, id DESC, position DESC LIMIT ?",
        WITH(sql_key(key), sql_integer(MAX_LISTED_CLASSES)));
    while (sql_next(db, rows)) {
        Bytes frame = sql_checked_blob(db, rows);
        Message listed;
        if (!message_read(&frame, &listed) ||
            !LIST_PUSH(*listing, listed_class_from_message(&listed)))
            sql_fail(db, SQL_NO_MEMORY);
    }
    return sql_finish(db, err);
}

bool db_list_all_classes(Db *db, StoredClassList *all, Error *err) {
    SqlRows *rows = sql_select(db, "SELECT id, bytes FROM classes ORDER BY id", NO_VALUES);
    while (sql_next(db, rows)) {
        StoredClass stored = {(uint32_t)sql_column_integer(rows, 0),
                              (uint64_t)sql_column_integer(rows, 1)};
        if (!LIST_PUSH(*all, stored)) sql_fail(db, SQL_NO_MEMORY);
    }
    return sql_finish(db, err);
}

bool db_read_class(Db *db, uint32_t id, SavedClass *saved, Error *err) {
    SqlRows *row = sql_select(
        db, "SELECT image, hash, used FROM classes JOIN class_images ON class = id WHERE id = ?",
        WITH(sql_integer(id)));
    if (sql_next(db, row)) {
        saved->id = id;
        saved->stored_checksum = sql_column_integer(row, 1);
        saved->used_s = (uint64_t)sql_column_integer(row, 2);
        if (!saved_class_read(sql_checked_blob(db, row), saved)) sql_fail(db, SQL_NO_MEMORY);
    }
    return sql_finish(db, err);
}

void sql_read_class_scene(Db *db, uint32_t class_id, uint32_t assignment, Buffer *file) {
    sql_read_checked_blob(db,
                          "SELECT file, hash FROM class_scenes WHERE class = ? AND assignment = ?",
                          WITH(sql_integer(class_id), sql_integer(assignment)), file);
}

bool db_read_class_scene(Db *db, uint32_t class_id, uint32_t assignment, Buffer *file, Error *err) {
    sql_read_class_scene(db, class_id, assignment, file);
    return sql_finish(db, err);
}

bool db_find_unused_class(Db *db, uint64_t before_s, uint32_t *id, Error *err) {
    *id = (uint32_t)sql_select_integer(db, "SELECT id FROM classes WHERE used < ? LIMIT 1",
                                       WITH(sql_integer((int64_t)before_s)));
    return sql_finish(db, err);
}

bool db_measure_classes(Db *db, uint64_t address, ClassUsage *at_address, ClassUsage *in_all,
                        Error *err) {
    *at_address = *in_all = (ClassUsage){0};
    SqlRows *rows =
        sql_select(db, "SELECT address = ?, count(*), sum(bytes) FROM classes GROUP BY 1",
                   WITH(sql_hash(address)));
    while (sql_next(db, rows)) {
        ClassUsage usage = {(uint64_t)sql_column_integer(rows, 1),
                            (uint64_t)sql_column_integer(rows, 2)};
        if (sql_column_integer(rows, 0)) *at_address = usage;
        in_all->classes += usage.classes;
        in_all->bytes += usage.bytes;
    }
    return sql_finish(db, err);
}

/* ---- Writing ---- */

static void write_code(Db *db, uint32_t class_id, uint32_t pupil, const ClassCode *code) {
    if (code->text[0])
        sql_run(db, "INSERT INTO class_codes VALUES (?, ?, ?)",
                WITH(sql_text(code->text), sql_integer(class_id), sql_integer(pupil)));
}

static void write_codes(Db *db, const SavedClass *saved) {
    SqlValue id = sql_integer(saved->id);
    sql_run(db, "DELETE FROM class_codes WHERE class = ?", WITH(id));
    write_code(db, saved->id, NO_PUPIL, &saved->class_code);
    write_code(db, saved->id, NO_PUPIL, &saved->teacher_code);
    for (size_t i = 0; i < saved->pupils.count; i++)
        write_code(db, saved->id, saved->pupils.items[i].id, &saved->pupils.items[i].code);
}

static void write_devices(Db *db, const SavedClass *saved) {
    sql_run(db, "DELETE FROM class_devices WHERE class = ?", WITH(sql_integer(saved->id)));
    Buffer frame = {0};
    for (size_t i = 0; i < saved->devices.count; i++) {
        const Device *device = &saved->devices.items[i];
        ListedClass listed = saved_class_listing(saved, device);
        Message message = listed_class_to_message(&listed);
        buffer_clear(&frame);
        if (!message_write(&frame, &message)) sql_fail(db, SQL_NO_MEMORY);
        sql_run(db, "INSERT INTO class_devices VALUES (?, ?, ?, ?, ?)",
                WITH(sql_integer(saved->id), sql_integer((int64_t)i), sql_key(&device->key),
                     sql_integer(sql_checksum(buffer_bytes(&frame))),
                     sql_blob(buffer_bytes(&frame))));
    }
    buffer_free(&frame);
}

static void write_image(Db *db, SavedClass *saved) {
    Buffer image = {0};
    if (!saved_class_write(saved, &image)) sql_fail(db, SQL_NO_MEMORY);
    saved->stored_checksum = sql_checksum(buffer_bytes(&image));
    sql_run(
        db,
        "UPDATE classes SET bytes = bytes + ?2 -"
        "    coalesce((SELECT length(image) FROM class_images WHERE class = ?1), 0) WHERE id = ?1",
        WITH(sql_integer(saved->id), sql_integer((int64_t)image.size)));
    sql_run(db,
            "INSERT INTO class_images VALUES (?1, ?2, ?3)"
            " ON CONFLICT (class) DO UPDATE SET hash = ?2, image = ?3",
            WITH(sql_integer(saved->id), sql_integer(saved->stored_checksum),
                 sql_blob(buffer_bytes(&image))));
    buffer_free(&image);
}

/* This needs the codes as they were before the change. */
static void delete_removed_pupils(Db *db, const SavedClass *saved) {
    SqlRows *rows = sql_select(db, "SELECT pupil FROM class_codes WHERE class = ? AND pupil > 0",
                               WITH(sql_integer(saved->id)));
    while (sql_next(db, rows)) {
        uint32_t pupil = (uint32_t)sql_column_integer(rows, 0);
        if (!pupil_list_find(&saved->pupils, pupil)) sql_delete_work(db, saved->id, pupil);
    }
}

/* Writing the whole class would undo a change that another node has made since it was read. */
static void require_unchanged(Db *db, const SavedClass *saved) {
    sql_lock_class(db, saved->id);
    SqlRows *row = sql_select(db, "SELECT hash FROM class_images WHERE class = ?",
                              WITH(sql_integer(saved->id)));
    if (!sql_next(db, row))
        sql_fail_as(db, SQL_FAILED, "another node has just deleted the class");
    else if (sql_column_integer(row, 0) != saved->stored_checksum)
        sql_fail_as(db, SQL_FAILED, "another node has just changed the class");
}

static void require_fence(Db *db, const Fence *fence) {
    int64_t is_held;
    sql_ask_for_fence(db, fence, &is_held);
    if (fence->number > 0) sql_wait(db);
    if (!is_held) sql_fail_as(db, SQL_FAILED, TAKEN_OVER);
}

bool db_write_class(Db *db, const Fence *fence, SavedClass *saved, const ClassSceneList *new_scenes,
                    bool has_fewer_pupils, Error *err) {
    SqlValue used = sql_integer((int64_t)saved->used_s);
    sql_begin(db);
    require_fence(db, fence);
    sql_write_uptime(db, saved->used_s);
    if (saved->id != 0 && db->is_shared) require_unchanged(db, saved);
    if (saved->id == 0)
        saved->id = (uint32_t)sql_select_integer(
            db, "INSERT INTO classes (address, used, bytes) VALUES (?, ?, 0) RETURNING id",
            WITH(sql_hash(saved->address), used));
    size_t bytes = 0;
    for (size_t i = 0; i < new_scenes->count; i++) {
        const ClassScene *scene = &new_scenes->items[i];
        sql_run(db, "INSERT INTO class_scenes VALUES (?, ?, ?, ?)",
                WITH(sql_integer(saved->id), sql_integer(scene->assignment),
                     sql_integer(sql_checksum(scene->file)), sql_blob(scene->file)));
        bytes += scene->file.size;
    }
    sql_run(db, "UPDATE classes SET used = ?, bytes = bytes + ? WHERE id = ?",
            WITH(used, sql_integer((int64_t)bytes), sql_integer(saved->id)));
    if (has_fewer_pupils) delete_removed_pupils(db, saved);
    write_image(db, saved);
    write_codes(db, saved);
    write_devices(db, saved);
    sql_notify_class_holder(db, saved->id);
    return has_fewer_pupils ? sql_commit_and_erase(db, err) : sql_commit(db, err);
}

bool db_delete_class(Db *db, const Fence *fence, uint32_t id, Error *err) {
    sql_begin(db);
    require_fence(db, fence);
    sql_lock_class(db, id);
    sql_delete_work(db, id, NO_PUPIL);
    sql_run(db, "DELETE FROM classes WHERE id = ?", WITH(sql_integer(id)));
    sql_notify_class_holder(db, id);
    return sql_commit_and_erase(db, err);
}
