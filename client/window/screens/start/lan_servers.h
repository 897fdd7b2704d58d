/* The start screen's page of servers on the local network. The search is the start form's. */
#pragma once

#include "client/window/screens/screens.h"

typedef enum { NEARBY_STILL_OPEN, NEARBY_CHOSEN, NEARBY_BACK } NearbyChoice;

/* The only thing in the window that broadcasts, and only a button calls it. */
void nearby_page_begin(App *app);

/* The chosen server lasts until the next search. */
NearbyChoice nearby_page(App *app, const FoundServer **chosen);
