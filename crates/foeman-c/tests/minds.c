// Fights, the game's own vocabulary, directors and squads.
#include "scene.h"

static void a_blow_carries_its_numbers_and_assets(void) {
    Scene s = scene_of("orc");
    const char *text;
    int64_t ammo;
    IS(UNTIL(s.world, SPAWNED).name, "orc");
    IS(UNTIL(s.world, NOTICED).outcome, "sight");
    FoemanEvent blow = UNTIL(s.world, ATTACK);
    REQUIRE(blow.damage == 9 && blow.target.bits == s.hero.bits && blow.to.x == 14);
    OK(foeman_world_event_asset(s.world, blow.serial, "sound", &text));
    IS(text, "swish");
    OK(foeman_world_event_asset(s.world, blow.serial, "spark", &text));
    REQUIRE(text == NULL);
    OK(foeman_world_ammo(s.world, s.agent, "axe", &ammo));
    REQUIRE(ammo == 39);
    OK(foeman_world_set_targetable(s.world, s.hero, false));
    REQUIRE(UNTIL(s.world, FORGOT).target.bits == s.hero.bits);
    FAILS(STALE_HANDLE, "last step", foeman_world_event_json(s.world, blow.serial, &text));
    OK(foeman_world_free(s.world));
}

static double light(void *user, const FoemanQuestion *question) {
    return question->target.bits == ((Scene *)user)->hero.bits;
}

static double half(void *user, const double *arguments, size_t count) {
    return user == NULL && count == 1 ? arguments[0] / 2 : 0;
}

static void the_game_supplies_inputs_and_carries_out_a_behavior(void) {
    Scene s = scene_of("witch");
    const char *word;
    OK(foeman_world_set_fact(s.world, "night", 1));
    OK(foeman_world_bind_input(s.world, "light", light, &s));
    OK(foeman_world_bind_function(s.world, "half", half, NULL));
    FoemanEvent spell = UNTIL(s.world, GAME_BEHAVIOR);
    OK(foeman_world_event_parameter(s.world, spell.serial, "word", &word));
    IS(word, "frog");
    FoemanEvent again;
    OK(foeman_world_game_behavior(s.world, s.agent, SIZED(again)));
    REQUIRE(again.kind == spell.kind && again.serial > spell.serial && again.target.bits == s.hero.bits);
    OK(foeman_world_event_parameter(s.world, again.serial, "word", &word));
    IS(word, "frog");
    FoemanWish wish = {.kind = FOEMAN_WISH_KIND_GO, .at = AT(5, 4)};
    OK(foeman_world_wish(s.world, spell.action, SIZED(wish)));
    IS(UNTIL(s.world, GAME_TRIP_ENDED).outcome, "arrived");
    OK(foeman_world_finish_behavior(s.world, again.action, false));
    OK(foeman_world_game_behavior(s.world, s.agent, SIZED(again)));
    REQUIRE(again.serial == 0);
    IS(UNTIL(s.world, BEHAVIOR_ENDED).outcome, "failed");
    OK(foeman_world_free(s.world));
}

static void the_game_casts_a_line_of_sight_and_answers_late(void) {
    Scene s = scene_with("orc", (FoemanSettings){.game_sight = true});
    FoemanRayRequest ray;
    FoemanKnown known;
    size_t count = 0;
    for (int step = 0; step < 20 && count == 0; step++) {
        run(s.world, 1);
        OK(foeman_world_sight_lines(s.world, SIZED(ray), 1, &count));
    }
    run(s.world, 2);
    OK(foeman_world_known(s.world, s.agent, SIZED(known), 1, &count));
    REQUIRE(count == 0);
    FoemanRayAnswer answers[] = {{.ticket = ray.ticket}};
    OK(foeman_world_answer_sight_lines(s.world, LIST(answers)));
    OK(foeman_world_known(s.world, s.agent, SIZED(known), 1, &count));
    REQUIRE(count == 1 && known.is_visible && known.agent.bits == s.hero.bits);
    OK(foeman_world_free(s.world));
}

static void an_agent_uses_an_object_when_its_turn_comes(void) {
    Scene s = scene_with("sleeper", (FoemanSettings){.is_turn_based = true});
    FoemanObjectDef def = {.kind = "bed", .at = AT(5, 2)};
    FoemanObjectId bed;
    FoemanName chosen;
    OK(foeman_world_add_object(s.world, SIZED(def), &bed));
    run(s.world, 20);
    IS(pose_of(s.world, s.agent).behavior, "");
    OK(foeman_world_decide_now(s.world, s.agent, &chosen));
    REQUIRE(chosen == pose_of(s.world, s.agent).behavior);
    REQUIRE(UNTIL(s.world, OBJECT_USED).object.bits == bed.bits);
    OK(foeman_world_free(s.world));
}

static void a_director_asks_before_it_spawns_at_a_named_place(void) {
    Scene s = scene_of("jailer");
    const char *toml = "spawn_points = ['gate']\nspawning.ask = true\nwaves = [{ on = 'horn', spawn.orc = 1 }]";
    FoemanDirectorId id;
    FoemanDirectorState state;
    FoemanDuty duty;
    const char *reason;
    size_t count;
    OK(foeman_world_add_director(s.world, "hall.toml", toml, &id));
    OK(foeman_world_signal(s.world, "horn"));
    OK(foeman_world_event_reason(s.world, UNTIL(s.world, WAVE_STARTED).serial, &reason));
    REQUIRE(strstr(reason, "horn"));
    FoemanEvent proposal = UNTIL(s.world, SPAWN_PROPOSED);
    REQUIRE(proposal.at.z == 6);
    OK(foeman_world_answer_spawn(s.world, proposal.ticket, true));
    FoemanAgentId orc = UNTIL(s.world, ENTERED).agent;
    OK(foeman_world_duty_of(s.world, orc, SIZED(duty)));
    IS(duty.director, "hall");
    OK(foeman_world_kill(s.world, orc));
    UNTIL(s.world, WAVES_FINISHED);
    OK(foeman_world_directors(s.world, SIZED(state), 1, &count));
    REQUIRE(count == 1 && state.id.bits == id.bits && state.is_finished);
    OK(foeman_world_free(s.world));
}

static void a_squad_marches_and_halts(void) {
    Scene s = scene_of("sleeper");
    FoemanAgentId members[] = {s.agent, spawn_at(s.world, "sleeper", AT(2, 6))};
    FoemanSquadDef def = {.members = members, .member_count = 2, .formation = FOEMAN_FORMATION_LINE};
    FoemanSquadId squad;
    OK(foeman_world_form_squad(s.world, SIZED(def), &squad));
    OK(foeman_world_march_squad(s.world, squad, AT(10, 4)));
    REQUIRE(UNTIL(s.world, SQUAD_HALTED).squad.bits == squad.bits);
    REQUIRE(pose_of(s.world, members[1]).at.x > 7);
    OK(foeman_world_free(s.world));
}

static void the_game_takes_over_a_body_and_hands_it_back(void) {
    Scene s = scene_of("orc");
    bool game_moves_it;
    OK(foeman_world_set_game_moves_it(s.world, s.agent, true));
    OK(foeman_world_game_moves_it(s.world, s.agent, &game_moves_it));
    run(s.world, 15);
    FoemanPose pose = pose_of(s.world, s.agent);
    REQUIRE(game_moves_it && pose.at.x == 2 && pose.wanted_velocity.x > 0);
    OK(foeman_world_set_game_moves_it(s.world, s.agent, false));
    run(s.world, 20);
    REQUIRE(pose_of(s.world, s.agent).at.x > 3);
    FAILS(REFUSED, "player", foeman_world_set_game_moves_it(s.world, s.hero, true));
    OK(foeman_world_free(s.world));
}

// Sets six orcs on the player under a director. Gives the first group of a kind to have a member in
// `role`, and how many of it have that role.
static FoemanGroup group_of(const char *toml, FoemanGroupKind kind, const char *role, size_t *in_role) {
    Scene s = scene_of("orc");
    FoemanDirectorId id;
    FoemanGroup groups[8], found = {0};
    FoemanGroupMember members[6];
    size_t count, size;
    for (int n = 1; n < 6; n++) spawn_at(s.world, "orc", AT(2 + n % 2, 4 - n / 2));
    OK(foeman_world_add_director(s.world, "hall.toml", toml, &id));
    *in_role = 0;
    for (int step = 0; step < 200 && *in_role == 0; step++) {
        run(s.world, 1);
        OK(foeman_world_groups(s.world, id, LIST(groups), &count));
        for (uint32_t index = 0; index < count && *in_role == 0; index++) {
            found = groups[index];
            OK(foeman_world_group_members(s.world, id, index, LIST(members), &size));
            REQUIRE(size == found.members);
            while (found.kind == kind && size-- > 0) *in_role += strcmp(members[size].role, role) == 0;
        }
    }
    REQUIRE(*in_role > 0 && (kind == FOEMAN_GROUP_KIND_OBJECTIVE || found.target.bits == s.hero.bits));
    FAILS(BAD_VALUE, "no group 99", foeman_world_group_members(s.world, id, 99, LIST(members), &size));
    OK(foeman_world_remove_director(s.world, id));
    FAILS(STALE_HANDLE, "director", foeman_world_groups(s.world, id, LIST(groups), &count));
    OK(foeman_world_free(s.world));
    return found;
}

static void a_director_lists_its_groups(void) {
    size_t count;
    FoemanGroup tokens = group_of("attack_tokens = 2", FOEMAN_GROUP_KIND_TOKENS, "holder", &count);
    REQUIRE(tokens.tokens == 2 && count <= 2);
    FoemanGroup herd = group_of("herds = true", FOEMAN_GROUP_KIND_HERD, "sent_round", &count);
    REQUIRE(herd.members == 6 && count == 4);
    FoemanGroup tactic = group_of("tactics.surround.score = 1", FOEMAN_GROUP_KIND_TACTIC, "ring", &count);
    IS(tactic.name, "surround");
    REQUIRE(tactic.phase[0]);
    const char *hold = "objectives.post = { type = 'hold', at = 'gate', radius = 3 }";
    FoemanGroup post = group_of(hold, FOEMAN_GROUP_KIND_OBJECTIVE, "", &count);
    REQUIRE(count == 6 && post.at.z == 6 && post.radius == 3);
}

static void a_blow_is_telegraphed_and_dodged(void) {
    Scene s = scene_of("ogre");
    FoemanTelegraph shape;
    IS(UNTIL(s.world, WIND_UP).shape.hits, "arc");
    REQUIRE(UNTIL(s.world, COMMITTED).shape.facing.x > 0.99);
    OK(foeman_world_telegraph(s.world, s.agent, &shape));
    REQUIRE(shape.range == 3);
    OK(foeman_world_report_activity(s.world, s.hero, "dodging"));
    IS(UNTIL(s.world, SAID).name, "hah");
    OK(foeman_world_teleport(s.world, s.hero, AT(2, 2)));
    REQUIRE(UNTIL(s.world, SWING).is_missed);
    OK(foeman_world_free(s.world));
}

static void an_agent_beyond_the_level_of_detail_is_far(void) {
    Scene s = scene_of("jailer");
    bool is_far;
    OK(foeman_world_is_far(s.world, s.agent, &is_far));
    REQUIRE(!is_far);
    OK(foeman_world_set_level_of_detail(s.world, 5, 0.5));
    run(s.world, 20);
    OK(foeman_world_is_far(s.world, s.agent, &is_far));
    REQUIRE(is_far);
    OK(foeman_world_free(s.world));
}

static void a_decider_takes_turns_with_no_world(void) {
    FoemanCast cast;
    FoemanDecider ogre, copy;
    FoemanMoveInput poor[] = {{"move.luck", -0.4}}, good[] = {{"move.luck", 0.4}};
    const char *text;
    int64_t chosen;
    OK(foeman_cast_from_files(CAST, LENGTH(CAST), NULL, 0, &cast));
    OK(foeman_decider_new(cast, "ogre", 1, &ogre));
    OK(foeman_decider_save(ogre, &text));
    OK(foeman_decider_load(cast, text, &copy));
    OK(foeman_decider_offer(copy, "smash", NULL, poor, 1));
    OK(foeman_decider_offer(copy, "smash", "the door", good, 1));
    OK(foeman_decider_decide(copy, &chosen));
    OK(foeman_decider_why(copy, false, &text));
    REQUIRE(chosen == 1 && strstr(text, "chose `smash` the door"));
    OK(foeman_decider_decide(copy, &chosen));
    REQUIRE(chosen == -1);
    OK(foeman_decider_free(ogre));
    OK(foeman_decider_free(copy));
    OK(foeman_cast_free(cast));
}

static void a_lamp_gives_a_player_away_and_is_missed_when_it_is_out(void) {
    Scene s = scene_of("sentry");
    FoemanObjectId lamp;
    const char *words;
    double level;
    OK(foeman_world_set_ambient_light(s.world, 0));
    run(s.world, 40);
    OK(foeman_world_why_seen(s.world, s.agent, s.hero, &words));
    REQUIRE(strstr(words, "in the dark"));
    OK(foeman_world_add_lamp(s.world, AT(14, 5), 4, &lamp));
    REQUIRE(!strcmp(UNTIL(s.world, AWARENESS).outcome, "suspicious"));
    OK(foeman_world_awareness(s.world, s.agent, s.hero, &level));
    REQUIRE(level > 0.25 && level < 0.5);
    OK(foeman_world_set_lamp(s.world, lamp, false));
    REQUIRE(!strcmp(UNTIL(s.world, FOUND).name, "lamp"));
    OK(foeman_world_noise(s.world, AT(5, 5), 10, s.hero));
    REQUIRE(UNTIL(s.world, HEARD).at.x == 5);
    OK(foeman_world_free(s.world));
}

int main(void) {
    the_game_takes_over_a_body_and_hands_it_back();
    a_director_lists_its_groups();
    a_blow_carries_its_numbers_and_assets();
    the_game_supplies_inputs_and_carries_out_a_behavior();
    the_game_casts_a_line_of_sight_and_answers_late();
    an_agent_uses_an_object_when_its_turn_comes();
    a_director_asks_before_it_spawns_at_a_named_place();
    a_squad_marches_and_halts();
    a_blow_is_telegraphed_and_dodged();
    an_agent_beyond_the_level_of_detail_is_far();
    a_decider_takes_turns_with_no_world();
    a_lamp_gives_a_player_away_and_is_missed_when_it_is_out();
}
