/* The admin commands about classes. They let a host free space, and help a teacher who has lost
 * their code. They show no pupil, and log only a class's number. This module owns nothing. */
#pragma once

#include "server/admin/request.h"

AdminStep admin_classes, admin_recode_class, admin_delete_class;
