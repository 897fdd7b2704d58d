#include "server/classes/quotas.h"

#include "server/base/limits.h"

/* `times` multiplies the quotas in bytes. */
static bool check_usage(ClassJob *job, Db *db, uint64_t address, uint64_t new_classes,
                        uint64_t times) {
    ClassUsage own, all;
    if (!db_measure_classes(db, address, &own, &all, &job->err)) return false;
    uint64_t quota = job->max_stored_bytes * CLASS_STORAGE_FACTOR * times;
    if (all.classes + new_classes > MAX_CLASSES ||
        own.classes + new_classes > MAX_CLASSES / ADDRESSES_TO_FILL_CLASSES)
        return error_set(&job->err, REASON_TOO_MANY_CLASSES,
                         "A server takes %d classes, and %d from one address. Delete an old class.",
                         MAX_CLASSES, MAX_CLASSES / ADDRESSES_TO_FILL_CLASSES);
    return (all.bytes < quota && own.bytes < quota / ADDRESSES_TO_FILL_CLASSES) ||
           error_set(&job->err, REASON_TOO_MANY_CLASSES,
                     "%s All marks are safe. Delete an old class, or ask the host to raise "
                     "--max-stored.",
                     all.bytes < quota ? "The classes that were made from one address fill their "
                                         "share of the server's storage."
                                       : "Classes fill the server's storage.");
}

bool class_quotas_check_new_class(ClassJob *job, Db *db) {
    return check_usage(job, db, job->caller.address, 1, 1);
}

bool class_quotas_check_growth(ClassJob *job, Db *db) {
    return check_usage(job, db, job->saved.address, 0, 1);
}

bool class_quotas_check_play(ClassJob *job, Db *db, uint64_t class_address) {
    return check_usage(job, db, class_address, 0, MAX_QUOTA_OVERRUN);
}
