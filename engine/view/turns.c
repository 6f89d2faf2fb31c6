// A turn holds the instances before it in its upper half. The lower half is odd for an emitter, and
// even for what lies between two.
#include "view/turns.h"

static Turn turn_after(const Turns *turns, float distance, size_t lower_half) {
    return (Turn)draw_list_count_before(turns->list, distance) << 32 | lower_half;
}

Turn turn_at(const Turns *turns, vec3s center) {
    float distance = view_sorting_distance(turns->view, center);
    size_t low = 0, high = turns->emitters.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (turns->emitters.items[middle] >= distance)
            low = middle + 1;
        else
            high = middle;
    }
    return turn_after(turns, distance, 2 * low);
}

Turn turn_of_emitter(const Turns *turns, size_t index) {
    return turn_after(turns, turns->emitters.items[index], 2 * index + 1);
}

size_t instances_before(Turn turn) {
    return turn >> 32;
}
