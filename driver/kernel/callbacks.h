/* The kernel's side of DXGKRNL_INTERFACE. */
#ifndef DRIVER_KERNEL_CALLBACKS_H
#define DRIVER_KERNEL_CALLBACKS_H

#include "driver/kernel/kernel.h"

KernelInterface kernel_callbacks(Kernel *kernel);

#endif
