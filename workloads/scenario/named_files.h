/*
 * The files that a scenario names: its machine, its EDIDs and its pictures. A scenario may come
 * from anyone, and a recording embeds what it reads, so it is kept to its own folder.
 */
#ifndef WORKLOADS_SCENARIO_NAMED_FILES_H
#define WORKLOADS_SCENARIO_NAMED_FILES_H

#include "sim/util/file_set.h"
#include "workloads/scenario/listing.h"

/*
 * Adds the files that a listing names to a set. It refuses one that lies, once links are followed,
 * neither under `directory` nor under one of the `allowed` folders, whose list ends with NULL.
 */
bool named_files_collect(const Listing *listing, const char *directory, const char *const *allowed,
                         FileSet *files, Error *error);

#endif
