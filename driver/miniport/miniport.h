/* The built-in miniport: the part of the kernel-mode driver that knows the hardware. */
#ifndef DRIVER_MINIPORT_MINIPORT_H
#define DRIVER_MINIPORT_MINIPORT_H

#include "driver/ddi/miniport.h"

extern const MiniportDriver builtin_miniport;

#endif
