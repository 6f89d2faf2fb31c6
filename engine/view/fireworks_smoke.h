// The smoke that bursts leave, as particles.
#pragma once

#include "view/emissions.h"
#include "view/fireworks.h"

void smoke_add(Emissions *emissions, const Display *display);
