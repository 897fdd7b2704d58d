/* `ferryd restore`, which puts a backup in the place of a stopped server's database. It does the
 * work of `ferryctl admin restore`, because only ferryd can read a database. */
#pragma once

/* Takes the arguments from "restore" on, and returns the exit code. */
int run_restore(int argc, char **argv);
