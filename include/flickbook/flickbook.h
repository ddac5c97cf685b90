/** @file
 * Includes all of the core library, `flickbook::core`.
 *
 * To read and write files, include io.h instead. To draw with SDL or raylib, also include sdl.h or
 * raylib.h. */
#ifndef FLICKBOOK_H
#define FLICKBOOK_H

#include "actor.h"
#include "batch.h"
#include "builder.h"
#include "copy.h"
#include "crowd.h"
#include "fkb.h"
#include "hit.h"
#include "outfit.h"
#include "painter.h"

#endif
