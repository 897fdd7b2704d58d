/* The first step of each of the host's commands. docs/admin.md says what they do. */
#pragma once

#include "server/admin/request.h"

/* reports.c */
AdminStep admin_status, admin_rooms, admin_players, admin_bans, admin_mutes;

/* interventions.c */
AdminStep admin_kick, admin_close, admin_announce, admin_remove_record;

/* penalties.c */
AdminStep admin_ban, admin_unban, admin_mute, admin_unmute;

/* backup.c */
AdminStep admin_backup;
