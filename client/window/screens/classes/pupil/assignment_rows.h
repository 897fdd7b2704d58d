/* A pupil's list of assignments, by lesson and with their marks. These functions keep no state. */
#pragma once

#include "client/window/screens/shared/menu.h"

/* The newest lesson comes first. Returns the assignment whose button was pressed, or 0. */
uint32_t assignment_rows(Ui *ui, Card *card, const ClientClass *state);

/* Adds up the pupil's points. Returns false if the class has had no round. */
bool total_points(const ClientClass *state, uint32_t *total);
