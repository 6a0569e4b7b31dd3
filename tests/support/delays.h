/* For a test of some other mechanism, whose arithmetic leaves out the driver's delays. */
#ifndef TESTS_SUPPORT_DELAYS_H
#define TESTS_SUPPORT_DELAYS_H

#define NO_DELAYS_AFTER(prefix)                                                      \
    prefix "driver.submit_latency_us=0" prefix "driver.dpc_latency_us=0" prefix      \
           "driver.flip_latency_us=0" prefix "driver.preemption_latency_us=0" prefix \
           "compositor.cpu_us=0 "

/* As a rig's settings, and as the command's options. */
#define NO_DELAYS NO_DELAYS_AFTER(" ")
#define NO_DELAYS_OPTIONS NO_DELAYS_AFTER(" --set ")

#endif
