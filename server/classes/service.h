/* The tick and the lifetime of the ClassService, which the Server owns. It ends rounds and pauses
 * whose time is up, and deletes classes that nobody has used for too long. */
#pragma once

#include "server/classes/state.h"

/* Call once a tick, before the rooms advance. */
void class_service_poll(ClassService *service);

bool class_service_is_idle(const ClassService *service);

/* The database must have been closed. */
void class_service_free(ClassService *service);
