// The OpenGL state that a host program may have changed, or may expect to find as it left it.
#pragma once

typedef struct HostState HostState;

// Notes the current context's state, and then sets OpenGL's defaults, which the passes start from.
HostState *host_state_put_aside(void);
// Frees it too.
void host_state_restore(HostState *state);
