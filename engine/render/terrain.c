#include "render/terrain.h"

#include "gpu/freezing.h"
#include "gpu/objects.h"
#include "gpu/program.h"
#include "render/material_inputs.h"
#include "render/terrain_normals.h"
#include "render/triplanar.h"
#include "view/material_state.h"
#include "view/shadow_baking.h"
#include "view/terrain_mesh.h"

enum { MOST_FROZEN_TERRAINS = 3 };

typedef struct {
    TerrainSelection selection;
    TerrainMesh mesh;
} TerrainQueue;

struct TerrainPass {
    TerrainQueue queues[2]; // opaque, then transparent
    GLuint vertex_array, vertex_buffer, index_buffer;
    bool has_normal_maps;
    vec3s shift;
};

TerrainPass *terrain_pass_create(void) {
    TerrainPass *pass = NEW(TerrainPass, 1);
    pass->vertex_array = gpu_new_vertex_array("terrain");
    pass->index_buffer = gpu_new_buffer(GL_ELEMENT_ARRAY_BUFFER, "terrain indices");
    pass->vertex_buffer = gpu_new_buffer(GL_ARRAY_BUFFER, "terrain vertices");
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(vec3s), NULL);
    glBindVertexArray(0);
    return pass;
}

void terrain_pass_destroy(TerrainPass *pass) {
    for (size_t i = 0; i < COUNT_OF(pass->queues); i++) {
        terrain_selection_free(&pass->queues[i].selection);
        terrain_mesh_free(&pass->queues[i].mesh);
    }
    glDeleteVertexArrays(1, &pass->vertex_array);
    glDeleteBuffers(1, &pass->vertex_buffer);
    glDeleteBuffers(1, &pass->index_buffer);
    free(pass);
}

static void fill_queue(TerrainQueue *queue, Frame *frame, bool transparent) {
    terrain_select(&queue->selection, &frame->pose, &frame->view, transparent);
    terrain_mesh_build(&queue->mesh, &queue->selection, frame->workers);
}

void terrain_pass_prepare(TerrainPass *pass, Frame *frame, Occlusion *occlusion) {
    pass->shift = VEC3(0, 0, 0);
    fill_queue(&pass->queues[0], frame, false);
    fill_queue(&pass->queues[1], frame, true);
    if (frame->world->instances.count + frame->world->waters.count > 0)
        terrain_mesh_occlude(&pass->queues[0].mesh, occlusion, &frame->view);
}

void terrain_pass_shift(TerrainPass *pass, vec3s shift) {
    pass->shift = shift;
}

void terrain_pass_rewind(TerrainPass *pass, const Frame *frame) {
    for (size_t i = 0; i < COUNT_OF(pass->queues); i++)
        terrain_mesh_build(&pass->queues[i].mesh, &pass->queues[i].selection, frame->workers);
}

size_t terrain_pass_count(const TerrainPass *pass) {
    return pass->queues[0].selection.sights.count + pass->queues[1].selection.sights.count;
}

bool terrain_pass_has_transparent(const TerrainPass *pass) {
    return pass->queues[1].selection.sights.count > 0;
}

FeedSet terrain_pass_feeds(const TerrainPass *pass) {
    FeedSet feeds = 0;
    for (size_t i = 0; i < COUNT_OF(pass->queues); i++)
        FOR_EACH (sight, pass->queues[i].selection.sights)
            feeds |= material_feeds(sight->placed->material);
    return feeds;
}

// All at once, so that none stalls a frame by coming into view.
static void create_normal_maps(TerrainPass *pass, const Frame *frame) {
    if (!pass->has_normal_maps)
        FOR_EACH (placed, frame->world->terrains)
            terrain_normals_bind(frame, placed);
    pass->has_normal_maps = true;
}

// Samples lie at the middles of the normal map's texels, and the outer ones at UVs of 0 and 1.
static vec4s map_to_uv(const Heightmap *map) {
    float width = (float)map->width, depth = (float)map->depth;
    return VEC4(width / (width - 1), -depth / (depth - 1), -0.5f / (width - 1),
                1 + 0.5f / (depth - 1));
}

static vec4s terrain_color(const PlacedTerrain *placed, const Frame *frame) {
    Material now = material_at(placed->material, frame->pose.time);
    vec4s color = material_color(&now, false);
    if (!frame->terrain_tags)
        return color;
    return glms_vec4(glms_vec3(frame->terrain_tags[placed - frame->world->terrains.items]),
                     color.a);
}

static void set_uniforms(GLuint program, const TerrainSight *sight, const Frame *frame,
                         vec3s shift) {
    const PlacedTerrain *placed = sight->placed;
    float width = (float)placed->heightmap->width, depth = (float)placed->heightmap->depth;
    uniform_mat3(program, "grid_axes", sight->axes);
    uniform_vec3(program, "grid_origin", glms_vec3_add(sight->origin, shift));
    uniform_vec4(program, "grid_to_map",
                 VEC4(1 / width, 1 / depth, ((float)sight->anchor_x + 0.5f) / width,
                      ((float)sight->anchor_z + 0.5f) / depth));
    uniform_mat3(program, "normal_axes", terrain_normal_axes(sight));
    uniform_vec4(program, "map_to_uv", map_to_uv(placed->heightmap));
    uniform_vec4(program, "terrain_color", terrain_color(placed, frame));
    if (triplanar_is_needed(sight))
        triplanar_set_uniforms(sight, program);
    if (placed->baked)
        uniform_vec3(program, "towards_baked_sun",
                     terrain_baking(frame->world, placed).towards_sun);
}

// A terrain fills much of the picture, so unless there are many, each is worth a program.
static bool is_frozen(const PlacedTerrain *placed, const Frame *frame) {
    return frame_may_freeze(frame) && frame->world->terrains.count <= MOST_FROZEN_TERRAINS &&
           !frame->view.of_light && !frame->mode &&
           placement_is_fixed(frame->world, &placed->placement);
}

static void append_defines(const TerrainSight *sight, const Frame *frame, Text *defines) {
    const PlacedTerrain *placed = sight->placed;
    define_if(defines, triplanar_is_needed(sight), "TRIPLANAR");
    define_if(defines, placed->baked, "BAKED");
    if (!is_frozen(placed, frame))
        return;
    freeze_floats(defines, "normal_axes", (const float *)terrain_normal_axes(sight).raw, 9);
    freeze_floats(defines, "map_to_uv", map_to_uv(placed->heightmap).raw, 4);
    if (!placed->material->node.tracks)
        freeze_floats(defines, "terrain_color", terrain_color(placed, frame).raw, 4);
    if (triplanar_is_needed(sight))
        triplanar_freeze(sight, defines);
    if (placed->baked)
        freeze_floats(defines, "towards_baked_sun",
                      terrain_baking(frame->world, placed).towards_sun.raw, 3);
    material_freeze(placed->material, frame, defines);
}

// The index buffer holds one kind of triangle after the other.
static size_t kind_offset(const TerrainBatch *batch, int kind) {
    size_t indices = 0;
    while (kind-- > 0)
        indices += batch->indices[kind].count;
    return indices * sizeof(uint32_t);
}

static void upload_batch(const TerrainPass *pass, const TerrainBatch *batch) {
    glBindVertexArray(pass->vertex_array);
    gpu_stream(GL_ARRAY_BUFFER, pass->vertex_buffer, batch->vertices.items,
               batch->vertices.count * sizeof(vec3s));
    gpu_stream(GL_ELEMENT_ARRAY_BUFFER, pass->index_buffer, NULL,
               kind_offset(batch, TRIANGLE_KINDS));
    for (int kind = 0; kind < TRIANGLE_KINDS; kind++)
        glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)kind_offset(batch, kind),
                        (GLsizeiptr)(batch->indices[kind].count * sizeof(uint32_t)),
                        batch->indices[kind].items);
}

static void draw_part(const TerrainPass *pass, Frame *frame, Surfaces *surfaces,
                      const TerrainBatch *batch, const TerrainPart *part) {
    const TerrainSight *sight = part->sight;
    Text defines = {0};
    append_defines(sight, frame, &defines);
    Geometry geometry = {.vertex = "surface/terrain.vert",
                         .fragment = "surface/terrain.frag",
                         .defines = defines.items,
                         .mirrored = sight->mirrored,
                         .transparent = sight->transparent};
    GLuint program = surfaces_use(surfaces, frame, sight->placed->material, &geometry);
    ARRAY_FREE(defines);
    if (!program)
        return;
    if (frame->view.of_mirror && !sight->transparent)
        glDisable(GL_CULL_FACE); // or ripples would find the sky under the shore
    set_uniforms(program, sight, frame, pass->shift);
    terrain_normals_bind(frame, sight->placed);
    gpu_push_group(sight->placed->name);
    size_t uncounted_vertices = part->vertex_count;
    for (int kind = 0; kind < TRIANGLE_KINDS; kind++) {
        if (part->index_count[kind] == 0)
            continue;
        size_t offset = kind_offset(batch, kind) + part->first_index[kind] * sizeof(uint32_t);
        glDrawElements(GL_TRIANGLES, (GLsizei)part->index_count[kind], GL_UNSIGNED_INT,
                       (const void *)offset);
        pass_count_draw(frame->passes, part->index_count[kind] / 3, uncounted_vertices);
        uncounted_vertices = 0;
    }
    gpu_pop_group();
}

static void draw_queue(TerrainPass *pass, TerrainQueue *queue, Frame *frame, Surfaces *surfaces) {
    for (int strand = 0; strand < TERRAIN_STRANDS; strand++)
        do {
            const TerrainBatch *batch = &queue->mesh.batches[strand];
            if (batch->parts.count > 0)
                upload_batch(pass, batch);
            FOR_EACH (part, batch->parts)
                draw_part(pass, frame, surfaces, batch, part);
        } while (terrain_mesh_next(&queue->mesh, &queue->selection, strand));
    frame_reset_state(frame);
}

void terrain_pass_draw_casters(TerrainPass *pass, Frame *frame, Surfaces *surfaces) {
    create_normal_maps(pass, frame);
    fill_queue(&pass->queues[0], frame, false);
    draw_queue(pass, &pass->queues[0], frame, surfaces);
}

void terrain_pass_draw(TerrainPass *pass, Frame *frame, Surfaces *surfaces, bool transparent) {
    TerrainQueue *queue = &pass->queues[transparent];
    create_normal_maps(pass, frame);
    if (queue->selection.sights.count == 0)
        return;
    pass_begin(frame->passes, transparent ? "transparent terrain" : "terrain");
    if (frame->passes->depth == 1) // not again for other views
        frame->passes->counters.objects_drawn += queue->selection.sights.count;
    draw_queue(pass, queue, frame, surfaces);
    pass_end(frame->passes);
}
