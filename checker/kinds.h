// Reading a game of any kind. Nothing else knows which kinds there are.
#ifndef CK_KINDS_H
#define CK_KINDS_H

#include "rules.h"

ck_game ck_read_game(ck_run *run, const ck_json *rules, int version);

#endif
