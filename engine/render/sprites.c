#include "render/sprites.h"

float sprites_largest_point(void) {
    GLfloat sizes[2];
    glGetFloatv(GL_POINT_SIZE_RANGE, sizes);
    return sizes[1];
}

void sprites_begin(void) {
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDisable(GL_MULTISAMPLE); // everything fades out before its edge
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void sprites_end(const Frame *frame) {
    glEnable(GL_MULTISAMPLE);
    frame_reset_state(frame);
}
