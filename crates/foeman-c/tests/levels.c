// Making levels, changing them, and moving in them.
#include "scene.h"

// How far along X a path from one end of the hall to the other gets.
static double reach(FoemanWorld world, const char *personality) {
    FoemanVec3 corners[16];
    size_t count;
    OK(foeman_world_prepare(world, personality));
    OK(foeman_world_find_path(world, personality, AT(2, 4), AT(18, 4), LIST(corners), &count));
    return count ? corners[count - 1].x : 0;
}

static void doors_obstacles_and_areas_bar_the_way(void) {
    Scene s = scene_of("jailer");
    FoemanHit hit;
    FoemanDoorId door;
    FoemanDoorDef leaf = {AT(10, 0), AT(10, 8), 0};
    OK(foeman_world_add_door(s.world, SIZED(leaf), &door));
    REQUIRE(reach(s.world, "orc") == 18);
    OK(foeman_world_set_door(s.world, door, FOEMAN_DOOR_STATE_LOCKED, "iron"));
    REQUIRE(reach(s.world, "orc") < 10 && reach(s.world, "jailer") == 18);
    OK(foeman_world_cast_ray(s.world, (FoemanVec3){2, 1, 4}, (FoemanVec3){18, 1, 4}, SIZED(hit)));
    REQUIRE(hit.is_hit && hit.door.bits == door.bits && hit.distance == 8);
    FAILS(UNKNOWN_NAME, "gold", foeman_world_set_door(s.world, door, FOEMAN_DOOR_STATE_LOCKED, "gold"));
    OK(foeman_world_remove_door(s.world, door));

    FoemanObstacleId rock;
    FoemanObstacleDef disc = {.at = AT(10, 4), .radius = 4};
    OK(foeman_world_add_obstacle(s.world, SIZED(disc), &rock));
    REQUIRE(reach(s.world, "orc") < 10);
    OK(foeman_world_move_obstacle(s.world, rock, AT(10, 0), (FoemanVec2){0, 0}));
    REQUIRE(reach(s.world, "orc") == 18);
    OK(foeman_world_remove_obstacle(s.world, rock));

    FoemanAreaId moat;
    FoemanVec2 banks[] = {{9, -1}, {11, -1}, {11, 9}, {9, 9}};
    FoemanAreaDef water = {.kind = "water", .corners = banks, .corner_count = 4};
    OK(foeman_world_add_area(s.world, SIZED(water), &moat));
    REQUIRE(reach(s.world, "orc") == 18 && reach(s.world, "jailer") < 10);
    OK(foeman_world_remove_area(s.world, moat));
    OK(foeman_world_optimize_level(s.world));
    REQUIRE(reach(s.world, "jailer") == 18);
    OK(foeman_world_free(s.world));
}

static void an_order_crosses_a_link_to_a_streamed_room(void) {
    Scene s = scene_of("jailer");
    FoemanLevel room;
    FoemanChunkId chunk;
    FoemanLinkId link;
    FoemanOrderId order;
    FoemanTiles tiles = {(const uint8_t[]){1}, 1, 1, {6, 6}, {0, 10}};
    FoemanLinkDef jump = {.from = AT(3, 7), .to = AT(3, 11)};
    OK(foeman_level_from_tiles(SIZED(tiles), &room));
    OK(foeman_world_add_chunk(s.world, room, &chunk));
    OK(foeman_world_add_link(s.world, SIZED(jump), &link));
    OK(foeman_world_order(s.world, s.agent, AT(3, 14), 0, &order));
    FoemanEvent event = UNTIL(s.world, LINK_STARTED);
    REQUIRE(event.link.bits == link.bits && event.to.z == 11);
    OK(foeman_world_finish_link(s.world, s.agent));
    event = UNTIL(s.world, ORDER_ENDED);
    REQUIRE(event.order.bits == order.bits && fabs(pose_of(s.world, s.agent).at.z - 14) < 0.3);
    IS(event.outcome, "arrived");
    OK(foeman_world_remove_chunk(s.world, chunk));
    run(s.world, 2);
    REQUIRE(pose_of(s.world, s.agent).motion == FOEMAN_MOTION_OFF_MESH);
    OK(foeman_level_free(room));
    OK(foeman_world_free(s.world));
}

static void triangles_are_baked_or_taken_as_they_are(void) {
    FoemanVec3 vertices[] = {{0, 0, 0}, {0, 0, 8}, {20, 0, 8}, {20, 0, 0}};
    FoemanTriangles triangles = {vertices, 4, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 6};
    FoemanCast cast;
    OK(foeman_cast_from_files(CAST, LENGTH(CAST), NULL, 0, &cast));
    for (uint32_t kind = FOEMAN_MESH_KIND_RAW; kind <= FOEMAN_MESH_KIND_NAVMESH; kind++) {
        FoemanLevelOptions options = {.mesh_kind = kind, .cell = 0.5};
        FoemanLevel level, again;
        FoemanBytes baked;
        FoemanWorld world;
        OK(foeman_level_from_triangles(SIZED(triangles), SIZED(options), &level));
        OK(foeman_level_to_bytes(level, &baked));
        OK(foeman_level_from_bytes(baked.data, baked.size, &again));
        OK(foeman_world_new(again, cast, NULL, 0, &world));
        REQUIRE(reach(world, "orc") == 18);
        OK(foeman_world_free(world));
        OK(foeman_level_free(again));
        OK(foeman_level_free(level));
    }
    OK(foeman_cast_free(cast));
}

static void a_file_in_memory_gives_its_markers(void) {
    FoemanFile map = FILE_OF("a.tmx",
        "<map orientation='orthogonal' width='4' height='4' tilewidth='16' tileheight='16'><objectgroup name='Plan'>"
        "<object id='1' name='round' x='16' y='32'><properties><property name='who' value='orc'/></properties>"
        "<polyline points='0,0 16,0'/></object></objectgroup></map>");
    FoemanLevelOptions options = {.scale = 1.0 / 16, .solid = (const char *[]){NULL}, .solid_count = 0};
    FoemanLevel level;
    FoemanMarker marker;
    FoemanVec3 points[2];
    const char *who;
    size_t count;
    OK(foeman_level_from_files(&map, 1, SIZED(options), &level));
    OK(foeman_level_markers(level, SIZED(marker), 1, &count));
    IS(marker.name, "round");
    OK(foeman_level_marker_points(level, 0, LIST(points), &count));
    REQUIRE(count == 2 && points[1].x == 2 && points[1].z == 2);
    OK(foeman_level_marker_property(level, 0, "who", &who));
    IS(who, "orc");
    OK(foeman_level_free(level));
}

static void whiskers_are_answered_within_their_step(void) {
    Scene s = scene_of("probe");
    FoemanOrder orders[] = {{s.agent, AT(10, 4), 0}};
    FoemanRayRequest ray;
    size_t count = 0;
    OK(foeman_world_order_all(s.world, LIST(orders)));
    for (int step = 0; step < 20 && count == 0; step++) {
        run(s.world, 1);
        OK(foeman_world_whiskers(s.world, SIZED(ray), 1, &count));
    }
    REQUIRE(count > 0 && ray.agent.bits == s.agent.bits);
    FoemanRayAnswer answers[] = {{ray.ticket, 0.5, {-1, 0}, true}};
    OK(foeman_world_answer_whiskers(s.world, LIST(answers)));
    run(s.world, 1);
    FAILS(STALE_HANDLE, "too old", foeman_world_answer_whiskers(s.world, LIST(answers)));
    OK(foeman_world_free(s.world));
}

static FoemanWorld world_in(FoemanLevel level, const char *personality) {
    FoemanWorld world;
    FoemanCast cast;
    FoemanFile file = {"it", (const uint8_t *)personality, strlen(personality)};
    OK(foeman_cast_from_files(&file, 1, NULL, 0, &cast));
    OK(foeman_world_new(level, cast, NULL, 0, &world));
    OK(foeman_level_free(level));
    OK(foeman_cast_free(cast));
    return world;
}

static void a_side_view_is_jumped_and_ridden_through(void) {
    FoemanVec3 ground[] = {{0, 0, 0}, {8, 0, 0}, {8, 1, 0}, {0, 1, 0}};
    FoemanVec3 shelf[] = {{5, 2, 0}, {10, 2, 0}, {10, 2.2, 0}, {5, 2.2, 0}};
    FoemanVec3 far[] = {{22, 0, 0}, {30, 0, 0}, {30, 2.2, 0}, {22, 2.2, 0}};
    FoemanSideShape shapes[] = {{ground, 4, FOEMAN_SIDE_KIND_SOLID},
                                {shelf, 4, FOEMAN_SIDE_KIND_ONE_WAY},
                                {far, 4, FOEMAN_SIDE_KIND_SOLID}};
    FoemanSideView view = {.max = {30, 10, 0}, .shapes = shapes, .shape_count = 3};
    FoemanLevel level;
    OK(foeman_level_from_side_view(SIZED(view), &level));
    FoemanWorld world = world_in(level, "jump.height = 1.5");
    FoemanVec3 route[] = {{11.5, 2.2, 0}, {20.5, 2.2, 0}}, at;
    FoemanPlatformDef ferry = {.route = route, .route_count = 2, .size = {3, 3}, .speed = 6};
    FoemanChunkId deck;
    OK(foeman_world_add_platform(world, SIZED(ferry), &deck));
    FoemanAgentId agent = spawn_at(world, "it", (FoemanVec3){1, 1, 0});
    FoemanOrderId order;
    OK(foeman_world_order(world, agent, (FoemanVec3){26, 2.2, 0}, 0, &order));
    REQUIRE(strcmp(UNTIL(world, LINK_STARTED).outcome, "jump") == 0);
    REQUIRE(strcmp(UNTIL(world, ORDER_ENDED).outcome, "arrived") == 0);
    OK(foeman_world_platform_at(world, deck, &at));
    REQUIRE(at.x > 11.5 && at.y == 2.2);
    OK(foeman_world_free(world));
}

static void a_flyer_rises_over_a_wall_of_voxels(void) {
    uint32_t wall[] = {3, 0, 0, 3, 1, 0, 3, 2, 0};
    FoemanVoxels voxels = {.solid = wall, .solid_count = 9, .size_x = 7, .size_y = 5, .size_z = 1};
    FoemanLevel level;
    OK(foeman_level_from_voxels(SIZED(voxels), &level));
    FoemanWorld world = world_in(level, "flight.free = true\nbody.radius = 0.2");
    FoemanVec3 corners[16], from = {1, 1, 0.5}, to = {6, 1, 0.5};
    size_t count;
    OK(foeman_world_find_path(world, "it", from, to, LIST(corners), &count));
    REQUIRE(count > 2 && corners[count / 2].y > 3 && corners[count - 1].x == 6);
    OK(foeman_world_free(world));
}

static void a_mesh_takes_its_units_its_scale_and_its_axis(void) {
    // Two squares of a navigation mesh, with Z up and a gap between them.
    FoemanVec3 corners[] = {{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}, {5, 0, 0}, {9, 0, 0}, {9, 4, 0}, {5, 4, 0}};
    uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    FoemanTriangles mesh = {corners, 8, indices, 12};
    FoemanLevelOptions options = {
        .scale = 100, .units_per_meter = 100, .is_z_up = true, .mesh_kind = FOEMAN_MESH_KIND_NAVMESH};
    FoemanLevel level;
    OK(foeman_level_from_triangles(SIZED(mesh), SIZED(options), &level));
    FoemanWorld world = world_in(level, "");
    FoemanHit hit;
    OK(foeman_world_cast_ray(world, (FoemanVec3){100, 160, -200}, (FoemanVec3){800, 160, -200}, SIZED(hit)));
    REQUIRE(hit.is_hit && fabs(hit.distance - 300) < 1);
    OK(foeman_world_free(world));
}

int main(void) {
    doors_obstacles_and_areas_bar_the_way();
    an_order_crosses_a_link_to_a_streamed_room();
    triangles_are_baked_or_taken_as_they_are();
    a_file_in_memory_gives_its_markers();
    whiskers_are_answered_within_their_step();
    a_side_view_is_jumped_and_ridden_through();
    a_flyer_rises_over_a_wall_of_voxels();
    a_mesh_takes_its_units_its_scale_and_its_axis();
}
