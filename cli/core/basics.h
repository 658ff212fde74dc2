// All that the command shares with the library's insides: two headers that need no linking.
#ifndef CLI_CORE_BASICS_H
#define CLI_CORE_BASICS_H

#include "../../src/base/macros.h"
#include "../../src/base/platform/clock.h"
#include "burnish/burnish.h"

#endif
