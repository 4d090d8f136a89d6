extends "../case.gd"

const OGRE := """
senses.field_of_view = 360
stats.health = 10
weapons.club = { range = 3, hits = "arc", windup = 1, track_until = 0.2 }
behaviors.smash = { type = "use_weapon", score = 0.5 }
behaviors.call = { type = "summon", spawn.walker = 2, score = 0 }
on = [
	{ event = "target_did", say = "hah" },
	{ event = "signal", name = "help", start = "call" },
	{ event = "signal", name = "doom", set.health = 0 },
]
"""
const GUNNER := """
weapons.gun = { range = 30, projectile.speed = 50 }
behaviors.pin = { type = "suppress", score = "not target.visible" }
behaviors.watch.score = 0.1
"""


func test_a_blow_is_telegraphed_and_dodged() -> void:
	floor_3d()
	world_3d({"ogre": OGRE})
	var ogre := agent("ogre", Vector3.ZERO)
	var hero := player(Vector3(2, 0, 0))
	var lines := heard(ogre.said)
	var swings := heard(ogre.swung)
	await ogre.committed
	near(ogre.get_telegraph().facing, Vector3.RIGHT, 0.5)
	hero.report_activity("dodging")
	hero.teleport(Vector3(-8, 0, 0))
	await play(1.2)
	same(lines, [["hah"]])
	same(swings, [["club", true]])


func test_summons_get_their_scenes_and_a_stat_can_kill() -> void:
	floor_3d()
	world_3d({"ogre": OGRE})
	world.scenes = [scene_of("walker", Vector3.ZERO)]
	var ogre := agent("ogre", Vector3.ZERO)
	var summons := heard(ogre.summoned)
	ogre.send_signal("help")
	await until(2.0, "two come", func() -> bool: return summons.size() == 2)
	var body: Node = summons[0][0].get_body()
	check(body is CharacterBody3D, "it has its scene")
	summons[0][0].kill()
	ogre.send_signal("doom")
	await play(5.5)
	check(not is_instance_valid(body) and not ogre.is_alive(), "the dead summon is cleared away")


func test_a_shot_at_a_place_has_its_own_signal() -> void:
	floor_3d()
	block_3d(AABB(Vector3(6, 0, -3), Vector3(0.3, 1.2, 6)))
	world_3d({"gunner": GUNNER + "senses.field_of_view = 360"})
	agent("gunner", Vector3(-4, 0, 0))
	var hero := player(Vector3(7, 0, 0))
	var shots := heard(world.attacked_place)
	var blows := heard(world.attacked)
	await play(1.0)
	hero.report_crouch(0.8)
	await until(4.0, "it fires", func() -> bool: return not shots.is_empty())
	check(hero.is_crouched() and blows.is_empty(), "nobody is attacked")


func test_a_companion_with_physics_is_moved_to_catch_up() -> void:
	floor_3d()
	block_3d(AABB(Vector3(-3, 0, -11), Vector3(1, 3, 22)))
	world_3d({"squire": 'team = "players"\nbehaviors.walk.type = "accompany"'})
	var squire := agent("squire", Vector3(-8, 0, 0))
	player(Vector3(5, 0, 0))
	await until(8.0, "it is moved", func() -> bool: return not seen("relocated").is_empty())
	await play(0.5)
	check(squire.get_feet().x > -2.0, "its body has come too")


func test_a_decider_takes_turns_with_no_world() -> void:
	var cast := FoemanCast.compile({"gunner": 'behaviors.fire.score = "move.damage / 50"'}, 1.0)
	var gunner := FoemanDecider.from_save(cast, FoemanDecider.create(cast, "gunner", 7).save())
	gunner.offer("fire", "at red", {"move.damage": 10})
	gunner.offer("fire", "at blue", {"move.damage": 40})
	same(gunner.decide(), 1)
	check("chose `fire` at blue" in gunner.why(), "it says why")
	gunner.offer("fier", "", {})
	same(gunner.decide(), -1)
	logged("did you mean `fire`")
