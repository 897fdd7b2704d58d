/* The fields of the commands that every room has. Each function fills in an order whose action
 * already has its type, and reports what is wrong to the command's faults. */
#pragma once

#include "client/ctl/play/command.h"

typedef void FieldReader(const ClientRoom *room, const JsonValue *json, Command *command);

FieldReader read_wait_fields, read_say_fields, read_scene_fields, read_records_fields,
    read_show_fields, read_allow_fields, read_member_fields, read_team_fields, read_teams_fields,
    read_follow_fields, read_results_fields;

/* In any letter case. Gives NULL if nobody in the room is called so, or `name` is NULL. */
const ClientMember *command_find_member(const ClientRoom *room, const char *name);
