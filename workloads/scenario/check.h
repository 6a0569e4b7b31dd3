/* Finds the errors in a scenario that can be found without running it. */
#ifndef WORKLOADS_SCENARIO_CHECK_H
#define WORKLOADS_SCENARIO_CHECK_H

#include "workloads/scenario/listing.h"

bool listing_check(const Listing *listing, const char *directory, Error *error);

#endif
