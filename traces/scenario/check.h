/* Finds the mistakes in a scenario that can be found without running it. */
#ifndef TRACES_SCENARIO_CHECK_H
#define TRACES_SCENARIO_CHECK_H

#include "traces/scenario/listing.h"

bool listing_check(const Listing *listing, const char *directory, Error *error);

#endif
