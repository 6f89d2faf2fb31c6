// What events do. Each leaves a record at `time`, in the player's journal or in a live track.
#pragma once

#include "events/player.h"

Pose player_pose(const Player *player, double time);
dvec3 player_viewer(const Player *player, double time);
bool actor_is_there(const Player *player, uint32_t actor, double time);

// Gives the actor; NO_INDEX, with the player's `short_role` set, when none of the role's is idle.
uint32_t spawn_actor(Player *player, int role, Stint stint);
void remove_actor(Player *player, uint32_t actor, double time);
void remove_role(Player *player, int role, double time);

// `pair` is $a and $b. Does nothing while the rule rests, or once it is spent.
void fire_rule(Player *player, size_t index, double time, const uint32_t pair[2]);
