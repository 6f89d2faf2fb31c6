// Draws the pictures of cameras that are used as textures. Within such a picture every one of
// those textures is black, so that none depends on another, or on an earlier frame.
#pragma once

#include "render/stage.h"

typedef struct FeedPass FeedPass;

// NULL if the world has no feeds; the rest then do nothing.
FeedPass *feed_pass_create(Props *props);
void feed_pass_destroy(FeedPass *pass);

// Follows the preparing of every stage that may show a feed: only those in sight are drawn.
void feed_pass_prepare(FeedPass *pass, const Frame *frame);
// Comes before those stages are bound, and sets `frame->feeds`. False after reporting why.
bool feed_pass_draw(FeedPass *pass, Frame *frame);
