/** @file
 * Includes all of `flickbook::io`, which reads and writes files, and all of the core. */
#ifndef FLICKBOOK_IO_H
#define FLICKBOOK_IO_H

#include "flickbook.h"
#include "load.h"
#include "pack.h"
#include "retro.h"
#include "save.h"
#include "watcher.h"

#endif
