/* The choices of the settings that a miniport reads, in the order of their words. */
#ifndef SIM_SETTINGS_DRIVER_CHOICES_H
#define SIM_SETTINGS_DRIVER_CHOICES_H

/* driver.direct_flip */
typedef enum {
    DIRECT_FLIP_NONE,
    DIRECT_FLIP_PARTIAL,
    DIRECT_FLIP_FULL
} DirectFlipSupport;

/* driver.flips */
typedef enum {
    FLIPS_BY_REGISTER,
    FLIPS_BY_DMA
} FlipMethod;

/* driver.preemption */
typedef enum {
    PREEMPT_NONE,
    PREEMPT_BUFFER,
    PREEMPT_PACKET,
    PREEMPT_WORK
} PreemptionGrain;

#endif
