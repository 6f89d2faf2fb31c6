#include "support/check.h"
#include "support/gltf.h"
#include "support/meshes.h"

#include "asset/image.h"
#include "base/text.h"

#include <sys/stat.h>

#define OBJ_TRIANGLE "v 0 0 0\nv 2 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
#define GLTF_TEXTURE(uri) "'images': [{'uri': '" uri "'}], 'textures': [{'source': 0}]"

static const uint8_t RED[] = {255, 0, 0};

static Loader loader;

static int start(void **state) {
    (void)state;
    loader = loader_create();
    return 0;
}

static int finish(void **state) {
    (void)state;
    loader_destroy(&loader);
    return 0;
}

static ScaledModel load_to_fit(const char *path, float fit) {
    ModelFile file = {.file.path = path, .fit = fit, .animation.kind = CLIP_NONE};
    return model_of_object(&loader, &(Object){.type = OBJECT_MODEL, .model = &file});
}

static const Model *load(const char *path) {
    const Model *model = load_to_fit(path, NAN).model;
    if (!model)
        assert_nothing_reported(loader.diagnostics);
    return model;
}

static void assert_refused(const char *path, const char *reason) {
    assert_null(load_to_fit(path, NAN).model);
    assert_reported(loader.diagnostics, reason);
}

static const Material *obj_material(const char *name, const char *lines) {
    Arena arena = {0};
    scratch_text(arena_format(&arena, "%s.mtl", name),
                 arena_format(&arena, "newmtl m\n%s\n", lines));
    const Model *model = load(scratch_text(
        arena_format(&arena, "%s.obj", name),
        arena_format(&arena, "mtllib %s.mtl\nusemtl m\n" OBJ_TRIANGLE, path_file_name(name))));
    arena_free(&arena);
    return model->parts.items[0].material;
}

static const ModelPart *gltf_square(const char *name, const char *material, const char *more) {
    Text members = {0};
    text_append(&members, GLTF_ONE_SQUARE ", 'materials': [{%s}]%s%s", material, *more ? "," : "",
                more);
    const Model *model = load(scratch_gltf(name, members.items));
    ARRAY_FREE(members);
    return model->parts.items;
}

TEST(each_text_format_loads) {
    const char *const files[][2] = {
        {"plain.OBJ", OBJ_TRIANGLE},
        {"windows.obj", "\xef\xbb\xbfv 0 0 0\r\nv 2 0 0\r\nv 0 1 0\r\nf 1 2 3"},
        {"plain.stl", "solid s\nfacet normal 0 0 -1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\n"
                      "vertex 0 1 0\nendloop\nendfacet\nendsolid s\n"},
        {"plain.ply",
         "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
         "property float z\nelement face 1\nproperty list uchar int vertex_indices\n"
         "end_header\n0 0 0\n2 0 0\n0 1 0\n3 0 1 2\n"},
        {"z_up.dae",
         "<COLLADA version='1.4.1'><asset><up_axis>Z_UP</up_axis></asset>"
         "<library_geometries><geometry id='g'><mesh><source id='p'>"
         "<float_array id='a' count='9'>0 0 0 2 0 0 0 0 1</float_array><technique_common>"
         "<accessor source='#a' count='3' stride='3'><param name='X'/><param name='Y'/>"
         "<param name='Z'/></accessor></technique_common></source><vertices id='v'>"
         "<input semantic='POSITION' source='#p'/></vertices><triangles count='1'>"
         "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles>"
         "</mesh></geometry></library_geometries><library_visual_scenes>"
         "<visual_scene id='s'><node><instance_geometry url='#g'/></node></visual_scene>"
         "</library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>"},
        {"ogre.mesh.xml",
         "<mesh><submeshes><submesh usesharedvertices='false'><faces count='1'>"
         "<face v1='0' v2='1' v3='2'/></faces><geometry vertexcount='3'>"
         "<vertexbuffer positions='true'><vertex><position x='0' y='0' z='0'/></vertex>"
         "<vertex><position x='2' y='0' z='0'/></vertex>"
         "<vertex><position x='0' y='1' z='0'/></vertex></vertexbuffer></geometry>"
         "</submesh></submeshes></mesh>"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const Model *model = load(scratch_text(files[i][0], files[i][1]));
        const ModelPart *part = model->parts.items;
        assert_vec3_near(model->bounds.max, 2, 1, 0, 1e-6);
        assert_vec3_near(glms_mat3_mulv(part->transform.basis, part->mesh->normals.items[0]), 0, 0,
                         1, 1e-6);
        assert_null(part->material);
    }
    assert_nothing_reported(loader.diagnostics);
}

TEST(a_file_is_read_once_and_fitted_by_its_longest_side) {
    const char *path = scratch_text("fit.obj", OBJ_TRIANGLE);
    assert_ptr_equal(load_to_fit(path, 10).model, load(path));
    assert_vec3_near(load_to_fit(path, 10).scale, 5, 5, 5, 0);
    assert_vec3_near(load_to_fit(path, NAN).scale, 1, 1, 1, 0);
}

TEST(nodes_become_parts_that_share_a_mesh) {
    const Model *model = load(scratch_gltf(
        "nodes.gltf",
        GLTF_SQUARE ", 'materials': [{}], 'nodes': [{'translation': [0, 0, 5], 'children': [1, 2]},"
                    "{'mesh': 0, 'scale': [-3, 1, 1]}, {'mesh': 0, 'rotation': [0, 0, 0.7071068, "
                    "0.7071068], 'translation': [0, 1, 0]}]"));
    assert_int_equal(model->parts.count, 2);
    assert_ptr_equal(model->parts.items[0].mesh, model->parts.items[1].mesh);
    assert_near(glms_mat3_det(model->parts.items[0].transform.basis), -3, 1e-6);
    assert_vec3_near(model->bounds.min, -3, 0, 5, 1e-5);
    assert_vec3_near(model->bounds.max, 0, 2, 5, 1e-5);
}

TEST(a_skinned_mesh_is_where_its_bones_are) {
    const Model *model = load(scratch_gltf(
        "skin.gltf",
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 3, 'WEIGHTS_0': "
        "4}}]}],"
        "'skins': [{'joints': [2], 'inverseBindMatrices': 5}], 'nodes': [{'children': [1, 2]},"
        "{'mesh': 0, 'skin': 0, 'translation': [100, 0, 0]}, {'translation': [0, 7, 0]}]"));
    assert_vec3_near(model->bounds.min, 0, 5, 0, 1e-5);
    assert_null(model->parts.items[0].material);
}

TEST(gltf_colours_are_linear_and_others_are_srgb) {
    const Material *material =
        gltf_square("linear.gltf",
                    "'pbrMetallicRoughness': {'baseColorFactor': [0.5, 0, 1, 0.25], "
                    "'metallicFactor': 0}, 'emissiveFactor': [0, 0.5, 0]",
                    "")
            ->material;
    assert_vec3_near(material->color, 0.5, 0, 1, 1e-6);
    assert_vec3_near(material->emissive, 0, 0.5, 0, 1e-6);
    assert_true(material->opacity == 1 && material->ignores_alpha && !material->two_sided);
    material = obj_material("srgb", "Kd 0.5 0 1\nKs 0.5 0.5 0.5\nNs 50\nd 0.25");
    assert_vec3_near(material->color, 0.21404, 0, 1, 1e-5);
    assert_near(material->specular.x, 0.21404, 1e-5);
    assert_true(material->shininess == 50 && material->opacity == 0.25f);
}

TEST(gltf_alpha_modes_and_flags_carry_over) {
    const Material *material =
        gltf_square("blend.gltf",
                    "'alphaMode': 'BLEND', 'doubleSided': true, 'pbrMetallicRoughness': "
                    "{'baseColorFactor': [1, 1, 1, 0.25]}",
                    "")
            ->material;
    assert_true(material->opacity == 0.25f && !material->ignores_alpha && material->two_sided);
    assert_false(is_given(material->cutoff));
    material =
        gltf_square(
            "mask.gltf",
            "'alphaMode': 'MASK', 'alphaCutoff': 0.75, 'extensions': {'KHR_materials_unlit': {}}",
            "'extensionsUsed': ['KHR_materials_unlit']")
            ->material;
    assert_true(material->cutoff == 0.75f && material->shading == SHADING_UNLIT);
}

TEST(gltf_materials_are_physically_based_and_keep_their_maps) {
    scratch_png("map.png", 1, 1, 3, RED);
    const ModelPart *part =
        gltf_square("maps.gltf",
                    "'pbrMetallicRoughness': {'roughnessFactor': 0.25, 'metallicRoughnessTexture': "
                    "{'index': 0}},"
                    "'normalTexture': {'index': 0, 'scale': 0.5}, 'emissiveTexture': {'index': 0},"
                    "'occlusionTexture': {'index': 0, 'texCoord': 1, 'strength': 0.75}, "
                    "'emissiveFactor': [1, 0.5, 0],"
                    "'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 8}}",
                    GLTF_TEXTURE("map.png"));
    const Material *material = part->material;
    assert_true(material->shading == SHADING_PBR && material->metallic == 1 &&
                material->roughness == 0.25f);
    assert_true(material->metallic_map && material->roughness_map && material->emissive_map);
    assert_true(material->normal_scale == 0.5f && !material->normal_map->placement);
    assert_near(material->occlusion_strength, 0.75, 0);
    assert_true(material->occlusion_map->placement->uses_second_uvs);
    assert_true(part->mesh->second_uvs.items[0].x == 0.25f &&
                part->mesh->second_uvs.items[0].y == 0.75f);
    assert_vec3_near(glms_vec3_scale(material->emissive, material->emissive_intensity), 8, 4, 0,
                     1e-5);
}

TEST(an_older_formats_bump_map_is_heights_or_normals_by_its_look) {
    scratch_png("heights.png", 1, 1, 1, (uint8_t[]){200});
    scratch_png("normals.png", 1, 1, 3, (uint8_t[]){120, 140, 250});
    const Material *material = obj_material(
        "bumpy", "Ns 20\nKs 0 0 0\nbump -bm 3 heights.png\nmap_Ks heights.png\nmap_Ke heights.png");
    assert_true(material->bump_map && !material->normal_map && material->bump_scale == 3);
    assert_true(material->specular_map && material->specular.x == 1);
    assert_true(material->emissive_map && material->emissive.x == 1);
    material = obj_material("tilted", "map_Bump normals.png");
    assert_true(material->normal_map && !material->bump_map);
}

TEST(gltf_samplers_uv_sets_and_transforms_apply) {
    scratch_png("red dot.png", 1, 1, 3, RED);
    const ModelPart *part = gltf_square(
        "sampler.gltf", "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': 1}}",
        "'images': [{'uri': 'red%20dot.png'}], 'textures': [{'source': 0, 'sampler': 0}], "
        "'samplers': [{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728}]");
    const Texture *texture = part->material->texture;
    assert_true(texture->wrap[0] == WRAP_CLAMP && texture->wrap[1] == WRAP_MIRROR);
    assert_true(texture->filter == FILTER_NEAREST && texture->image->pixels[0] == 255);
    assert_true(part->mesh->uvs.items[0].x == 0.25f && part->mesh->uvs.items[0].y == 0.75f);

    const Mesh *mesh =
        gltf_square(
            "turned.gltf",
            "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions':"
            "{'KHR_texture_transform': {'offset': [0.1, 0.2], 'rotation': 0.5, 'scale': [2, 3]}}}}",
            GLTF_TEXTURE("red dot.png") ", 'extensionsUsed': ['KHR_texture_transform']")
            ->mesh;
    for (size_t i = 0; i < mesh->positions.count; i++) {
        double u = 2 * mesh->positions.items[i].x, down = 3 * (1 - mesh->positions.items[i].y);
        assert_near(mesh->uvs.items[i].x, 0.1 + cos(0.5) * u + sin(0.5) * down, 1e-5);
        assert_near(1 - mesh->uvs.items[i].y, 0.2 - sin(0.5) * u + cos(0.5) * down, 1e-5);
    }
}

TEST(an_embedded_picture_is_decoded) {
    FileContents png = file_read((FileName){.path = scratch_png("embed.png", 1, 1, 3, RED)}, 1000,
                                 loader.diagnostics);
    Text more = {0};
    text_append(&more, "'textures': [{'source': 0}], 'images': [{'uri': 'data:image/png;base64,");
    for (size_t bit = 0; bit < 8 * png.size; bit += 6) { // a zero follows the last byte
        unsigned pair = png.bytes[bit / 8] << 8 | png.bytes[bit / 8 + 1];
        text_append(&more, "%c",
                    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
                        [pair >> (10 - bit % 8) & 63]);
    }
    text_append(&more, "%.*s'}]", (int)(3 - png.size % 3) % 3, "==");
    const ModelPart *part = gltf_square(
        "embed.gltf", "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}", more.items);
    assert_memory_equal(part->material->texture->image->pixels, RED, 3);
    ARRAY_FREE(more);
    free(png.bytes);
}

TEST(textures_are_found_however_their_paths_were_written) {
    scratch_png("find/my maps/Old Wood.png", 1, 1, 3, RED);
    scratch_png("find/textures/bark.png", 1, 1, 3, RED);
    const char *const lines[][2] = {
        {"find/a", "Kd 0 0 0\nmap_Kd .\\my maps\\Old Wood.png"},
        {"find/b", "map_Kd C:\\Users\\Someone\\my maps\\OLD WOOD.PNG"},
        {"find/c", "map_Kd file:///far/away/my%20maps/Old%20Wood.png"},
        {"find/d", "map_Kd /far/away/bark.png"},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const Material *material = obj_material(lines[i][0], lines[i][1]);
        assert_nothing_reported(loader.diagnostics);
        assert_memory_equal(material->texture->image->pixels, RED, 3);
        assert_vec3_near(material->color, 1, 1, 1, 0);
    }
}

TEST(an_opacity_map_cuts_holes) {
    scratch_png("leaf.png", 2, 1, 3, (const uint8_t[]){0, 200, 0, 0, 200, 0});
    scratch_png("holes.png", 2, 1, 1, (const uint8_t[]){0, 255});
    const Material *material = obj_material("leaf", "map_Kd leaf.png\nmap_d holes.png");
    assert_memory_equal(material->texture->image->pixels,
                        ((uint8_t[]){0, 200, 0, 0, 0, 200, 0, 255}), 8);
    assert_true(material->cutoff == 0.5f);
}

TEST(what_is_missing_is_named_in_a_warning) {
    assert_null(obj_material("lost", "map_Kd gone.png")->texture);
    assert_reported(loader.diagnostics, "warning: cannot find the texture \"gone.png\"");
    scratch_text("junk.png", "not a picture");
    assert_null(obj_material("junk", "map_Kd junk.png")->texture);
    assert_reported(loader.diagnostics, "warning: a texture of \"junk.obj\" is left out");
    load(scratch_text("bare.obj", "mtllib absent.mtl\nusemtl m\n" OBJ_TRIANGLE));
    assert_reported(loader.diagnostics, "absent.mtl");
    assert_int_equal(mkfifo(scratch_path("pipe.mtl"), 0600), 0);
    load(scratch_text("piped.obj", "mtllib pipe.mtl\n" OBJ_TRIANGLE));
    assert_reported(loader.diagnostics, "pipe.mtl\" is not a regular file");
    // Of two triangles, the second names vertex 9 of 3.
    load(scratch_text(
        "torn.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], "
        "\"nodes\": [{\"mesh\": 0}],"
        " \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"indices\": 1}]}],"
        " \"accessors\": [{\"bufferView\": 0, \"count\": 3, \"type\": \"VEC3\", \"componentType\": "
        "5126},"
        " {\"bufferView\": 0, \"byteOffset\": 36, \"count\": 6, \"type\": \"SCALAR\", "
        "\"componentType\": 5121}],"
        " \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 42}], \"buffers\": [{\"byteLength\": "
        "42,"
        " \"uri\": "
        "\"data:application/"
        "octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAECAAEJ\"}]}"));
    assert_reported(loader.diagnostics, "warning: some faces of");
    assert_int_equal(diagnostics_error_count(loader.diagnostics), 0);
}

TEST(bad_files_are_refused_with_the_cause) {
    assert_refused(scratch_path("absent.glb"), "cannot find");
    assert_refused(scratch_text("huge.off", "OFF\n999999999 999999999 0\n"),
                   "not in a supported model format");
    assert_refused(scratch_text("cut.gltf", "{\"asset\": "), "not valid glTF");
    assert_refused(scratch_text("wide.obj", "\xff\xfev"), "is UTF-16");
    assert_refused(scratch_text("points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n"), "no triangles");
    assert_refused(scratch_text("noise.fbx", "Kaydara FBX Binary, but cut short"),
                   "cannot read the model");
    assert_refused(scratch_gltf("packed.gltf", "'extensionsRequired': ['KHR_mesh_quantization']"),
                   "KHR_mesh_quantization");
    assert_refused(
        scratch_gltf("far.gltf", GLTF_SQUARE
                     ", 'materials': [{}], 'nodes': [{'mesh': 0, 'scale': [1e39, 1, 1]}]"),
        "no finite place");
}

TEST(a_file_that_expands_without_end_is_stopped) {
    Text members = {0};
    text_append(&members, GLTF_SQUARE ", 'materials': [{}], 'nodes': [");
    for (int i = 1; i < 40; i++)
        text_append(&members, "{'children': [%d, %d]},", i, i);
    text_append(&members, "{'mesh': 0}]");
    assert_refused(scratch_gltf("doubling.gltf", members.items), "cannot read the model");
    ARRAY_FREE(members);
}

static void load_one(void *paths, size_t index, size_t worker) {
    (void)worker;
    load_to_fit(((const char **)paths)[index], NAN);
}

TEST(several_threads_import_at_once) {
    const char *paths[8];
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        paths[i] = scratch_text((char[]){(char)('0' + i), '.', 'o', 'b', 'j', 0}, OBJ_TRIANGLE);
    Workers *workers = workers_create();
    workers_run(workers, COUNT_OF(paths), load_one, paths);
    workers_destroy(workers);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_int_equal(load(paths[i])->parts.count, 1);
}

#define WITH_LOADER(test) cmocka_unit_test_setup_teardown(test, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_LOADER(each_text_format_loads),
        WITH_LOADER(a_file_is_read_once_and_fitted_by_its_longest_side),
        WITH_LOADER(nodes_become_parts_that_share_a_mesh),
        WITH_LOADER(a_skinned_mesh_is_where_its_bones_are),
        WITH_LOADER(gltf_colours_are_linear_and_others_are_srgb),
        WITH_LOADER(gltf_alpha_modes_and_flags_carry_over),
        WITH_LOADER(gltf_materials_are_physically_based_and_keep_their_maps),
        WITH_LOADER(an_older_formats_bump_map_is_heights_or_normals_by_its_look),
        WITH_LOADER(gltf_samplers_uv_sets_and_transforms_apply),
        WITH_LOADER(an_embedded_picture_is_decoded),
        WITH_LOADER(textures_are_found_however_their_paths_were_written),
        WITH_LOADER(an_opacity_map_cuts_holes),
        WITH_LOADER(what_is_missing_is_named_in_a_warning),
        WITH_LOADER(bad_files_are_refused_with_the_cause),
        WITH_LOADER(a_file_that_expands_without_end_is_stopped),
        WITH_LOADER(several_threads_import_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
