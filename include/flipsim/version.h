/* The version of flipsim. The build reads it from here. */
#ifndef FLIPSIM_VERSION_H
#define FLIPSIM_VERSION_H

#define FS_VERSION "0.2.0"

#endif
