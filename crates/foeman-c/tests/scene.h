// The small world that the C tests start from: a hall, an agent at one end and a player at the other.
#include <math.h>

#include "check.h"

#define FILE_OF(name, text) {name, (const uint8_t *)(text), sizeof(text) - 1}
#define AT(x, z) ((FoemanVec3){x, 0, z})

#define ORC                                                                       \
    "stats.health = 50\nassets.model = ['orc.glb']\n"                             \
    "weapons.axe = { damage = 9, range = 1.6, ammo = 40, assets.sound = 'swish' }\n" \
    "behaviors.hack = { type = 'use_weapon', score = 0.5 }\n"                     \
    "behaviors.run = { type = 'flee', score = 'self.health < 10' }\n"

static const FoemanFile CAST[] = {
    FILE_OF("orc.toml", ORC),
    FILE_OF("ogre", "weapons.club = { range = 3, hits = 'arc', windup = 1, track_until = 0.2, lunge = 2 }\n"
                    "behaviors.smash = { type = 'use_weapon', score = '0.5 + move.luck' }\n"
                    "on = [{ event = 'target_did', say = 'hah' }]"),
FILE_OF("jailer", "access = { keys = 'iron', avoids = 'water' }"),
    FILE_OF("sentry", "senses.notice = 1\nbehaviors.stand = {}"),
    FILE_OF("probe", "movement.steering = 'game_whiskers'"),
    FILE_OF("sleeper", "behaviors.nap = { type = 'use_object', object = 'bed' }"),
    FILE_OF("witch", "[behaviors.hex]\ntype = 'spell'\nword = 'frog'\n"
                     "score = ['fact.night', 'game.light', 'half(1)']"),
    FILE_OF("_declarations", "facts.night = 0\ndoor_keys = ['iron']\nareas = ['water']\n"
                             "inputs.light = { about = 'target', default = 0 }\n"
                             "functions.half = { arguments = ['x'], stand_in = '0' }\n"
                             "behavior_types.spell = { needs_target = true, parameters.word = 'spark' }"),
};

typedef struct {
    FoemanWorld world;
    FoemanAgentId agent, hero;
} Scene;

static inline FoemanAgentId spawn_at(FoemanWorld world, const char *personality, FoemanVec3 at) {
    FoemanAgentId agent;
    FoemanSpawn spawn = {.personality = personality, .at = at};
    OK(foeman_world_spawn(world, SIZED(spawn), &agent));
    return agent;
}

static inline Scene scene_with(const char *personality, FoemanSettings settings) {
    Scene scene;
    FoemanCast cast;
    FoemanLevel level;
    uint8_t open[20 * 8];
    FoemanTiles tiles = {.open = memset(open, 1, sizeof open), .cell_count = sizeof open, .columns = 20};
    OK(foeman_level_from_tiles(SIZED(tiles), &level));
    OK(foeman_level_add_place(level, "gate", AT(2, 6), NULL, 0));
    OK(foeman_cast_from_files(CAST, LENGTH(CAST), NULL, 0, &cast));
    OK(foeman_world_new(level, cast, SIZED(settings), &scene.world));
    OK(foeman_level_free(level));
    OK(foeman_cast_free(cast));
    scene.agent = spawn_at(scene.world, personality, AT(2, 4));
    FoemanPlayerDef player = {.at = AT(14, 4)};
    OK(foeman_world_add_player(scene.world, SIZED(player), &scene.hero));
    return scene;
}

static inline Scene scene_of(const char *personality) {
    return scene_with(personality, (FoemanSettings){0});
}

static inline void run(FoemanWorld world, int steps) {
    while (steps-- > 0) OK(foeman_world_step(world, 0.05));
}

// Steps for up to 20 s, until an event of this kind.
#define UNTIL(world, kind) until(world, FOEMAN_EVENT_KIND_##kind, #kind, __FILE__, __LINE__)

static inline FoemanEvent until(FoemanWorld world, FoemanEventKind kind, const char *what, const char *file, int line) {
    FoemanEvent event;
    size_t count;
    for (int steps = 0;;) {
        OK(foeman_world_take_events(world, SIZED(event), 1, &count));
        if (count == 1 && event.kind == kind) return event;
        if (count == 0) run(world, 1);
        require(count == 1 || steps++ < 400, what, file, line);
    }
}

static inline FoemanPose pose_of(FoemanWorld world, FoemanAgentId agent) {
    FoemanPose pose;
    OK(foeman_world_pose(world, agent, SIZED(pose)));
    return pose;
}
