/* All of a card's registers, for those who name them. */
#ifndef BOARD_REGISTER_MAP_H
#define BOARD_REGISTER_MAP_H

#include "sim/register_table.h"

/* In order of address, and then NULL. */
extern const RegisterTable *const card_register_tables[];

const char *register_access_name(RegisterAccess access);

#endif
