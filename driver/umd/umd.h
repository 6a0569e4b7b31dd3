/* The built-in user-mode driver, whose command buffers the built-in miniport reads. */
#ifndef DRIVER_UMD_UMD_H
#define DRIVER_UMD_UMD_H

#include "driver/ddi/user_mode.h"

extern const UserModeDriver builtin_user_mode_driver;

#endif
