/* Random calls of the whole API. One that gives a result it does not document fails its world. */
#ifndef TESTS_API_RANDOM_STEPS_H
#define TESTS_API_RANDOM_STEPS_H

#include "tests/api/random_arguments.h"

/* A few related calls, as one client. */
void random_step(World *w, Client *c);

#endif
