/*
 * Keeps simulated time and the host's in step. The time that a program spends between calls passes
 * in the machine too, and a call that waits in the machine makes the program wait as long.
 */
#ifndef BRIDGES_D3D9_CLOCK_H
#define BRIDGES_D3D9_CLOCK_H

void clock_start(void);

/* Advances the machine to the host's time. Any call that a program may poll must do this first. */
void clock_catch_up(void);

/* Sleeps until the host reaches the machine's time. Call it without the lock. */
void clock_wait(void);

#endif
