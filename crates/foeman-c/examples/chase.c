// An orc chases a player round a wall and strikes. Then foeman says why.
#include <stdio.h>
#include <stdlib.h>

#include "foeman.h"

static const char ORC[] =
    "senses = { sight = 30, field_of_view = 360 }\n"
    "weapons.axe = { damage = 20, range = 1.6 }\n"
    "behaviors.hack = { type = 'use_weapon', weapon = 'axe' }\n";

static void check(FoemanStatus status) {
    if (status != FOEMAN_STATUS_OK) {
        fprintf(stderr, "%s\n", foeman_error_message());
        exit(1);
    }
}

static FoemanWorld make_world(void) {
    FoemanCast cast; // Or foeman_cast_load("cast", NULL, 0, &cast)
    FoemanFile orc = {"orc.toml", (const uint8_t *)ORC, sizeof ORC - 1};
    check(foeman_cast_from_files(&orc, 1, NULL, 0, &cast));

    FoemanLevel level; // Or foeman_level_load("level.tmx", NULL, 0, &level)
    FoemanVec2 room[] = {{0, 0}, {20, 0}, {20, 20}, {0, 20}}, fence[] = {{10, 5}, {10, 15}};
    FoemanPolygon ground = {room, 4, 0}, low_wall = {fence, 2, 1.0};
    FoemanPlan plan = {.floors = &ground, .floor_count = 1, .walls = &low_wall, .wall_count = 1};
    check(foeman_level_from_plan(&plan, sizeof plan, &level));

    FoemanWorld world;
    check(foeman_world_new(level, cast, NULL, 0, &world));
    check(foeman_level_free(level));
    check(foeman_cast_free(cast));
    return world;
}

int main(void) {
    FoemanWorld world = make_world();
    FoemanAgentId orc, hero;
    FoemanSpawn spawn = {.personality = "orc", .at = {2, 0, 10}};
    check(foeman_world_spawn(world, &spawn, sizeof spawn, &orc));
    FoemanPlayerDef player = {.at = {16, 0, 10}};
    check(foeman_world_add_player(world, &player, sizeof player, &hero));

    double health = 100;
    for (int frame = 0; frame < 600 && health > 0; frame++) {
        if (player.at.z < 18) player.at.z += 0.05; // The game moves its player.
        check(foeman_world_report(world, hero, player.at));
        check(foeman_world_step(world, 1.0 / 30));

        FoemanPose pose; // Draw the orc here.
        check(foeman_world_pose(world, orc, &pose, sizeof pose));
        if (frame % 60 == 0) printf("the orc is at %.1f, %.1f\n", pose.at.x, pose.at.z);

        FoemanEvent events[64];
        size_t count;
        check(foeman_world_take_events(world, events, sizeof events[0], 64, &count));
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind != FOEMAN_EVENT_KIND_ATTACK) continue;
            health -= events[i].damage;
            printf("its %s leaves you %.0f health\n", events[i].name, health);
        }
    }

    const char *why;
    check(foeman_world_why(world, orc, NULL, 0, &why));
    puts(why);
    check(foeman_world_free(world));
    return health > 0;
}
