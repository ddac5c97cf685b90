/* All of flickbook::core. For files add io.h; to draw through a library, sdl.h or raylib.h. */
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
