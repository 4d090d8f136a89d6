extends "../case.gd"

const WAVES := """
spawn_points = "Gates"
spawning.remove_after = 0.5
attack_tokens.melee = 1
waves = [{ name = "first", spawn.orc = 2 }, { name = "ambush", spawn.orc = 1, on = "lever" }]
"""


func direct(text: String, gates: Array) -> FoemanDirector:
	var director: FoemanDirector = put(
		FoemanDirector.new(), {"file": write("director.toml", text)}, null
	)
	var group := put(Node.new(), {"name": "Gates"}, director)
	for at: Variant in gates:
		put(Marker2D.new() if at is Vector2 else Marker3D.new(), {"position": at}, group)
	return put(director)


func waves(gates: Array, hero_at: Variant, spread: float) -> void:
	world.scenes = [scene_of("orc", hero_at)]
	var director := direct(WAVES, gates)
	player(hero_at)
	var started := heard(director.wave_started)
	var finished := heard(director.waves_finished)
	var rulings := heard(director.ruled)
	director.agent_entered.connect(
		func(orc: FoemanAgent, _wave: String) -> void:
			var gaps := gates.map(func(at: Variant) -> float: return at.distance_to(orc.get_feet()))
			check(gaps.min() < spread, "it comes in at a gate")
	)
	await until(15.0, "a blow falls", func() -> bool: return not seen("attack").is_empty())
	same(director.get_state().members, Array(world.get_agents()))
	same(director.get_state().tokens[0].size, 1)
	check(world.get_agents()[0].get_body().has_method("move_and_slide"), "it has its scene")
	world.send_signal("lever")
	await until(5.0, "the ambush comes", func() -> bool: return world.get_agents().size() == 3)
	var bodies := world.get_agents().map(func(orc: FoemanAgent) -> Node: return orc.get_body())
	for orc in world.get_agents():
		orc.kill()
	await play(2.0)
	same(started, [["first", 1], ["ambush", 1]])
	same(finished.size(), 1)
	check(not bodies.any(is_instance_valid), "the dead are cleared away")
	check(rulings.any(func(it: Array) -> bool: return "lever" in it[0].text), "it says why")


func test_waves_come_from_markers_in_2d() -> void:
	world_2d()
	await waves([Vector2(560, 80), Vector2(560, 400)], Vector2(100, 240), 100.0)


func test_waves_come_from_markers_in_3d() -> void:
	floor_3d()
	world_3d()
	await waves([Vector3(7, 0, -7), Vector3(7, 0, 7)], Vector3(-6, 0, 0), 3.0)


func test_what_a_director_spawns_is_moved_by_physics() -> void:
	block_2d(Rect2(300, -100, 20, 680)).add_to_group(&"foeman_ignore")
	world_2d()
	world.scenes = [scene_of("orc", Vector2.ZERO)]
	direct(WAVES, [Vector2(500, 240)])
	player(Vector2(100, 240))
	await play(8.0)
	same(
		world.get_agents().map(func(orc: FoemanAgent) -> bool: return orc.get_state().at.x > 320),
		[true, true]
	)


func test_the_game_is_asked_and_a_zone_wakes() -> void:
	world_2d()
	world.scenes = [scene_of("orc", Vector2.ZERO)]
	var director := direct("zone = 'Hall'\nspawning.ask = true\n" + WAVES, [Vector2(560, 80)])
	var hall := block_2d(Rect2(320, 0, 320, 480), Area2D.new())
	hall.name = "Hall"
	hall.reparent(director)
	var hero := player(Vector2(100, 240))
	var proposals := heard(director.spawn_proposed)
	await play(2.0)
	same(proposals, [])
	hero.teleport(Vector2(400, 400))
	await until(3.0, "it asks", func() -> bool: return not proposals.is_empty())
	same(world.get_agents().size(), 0)
	director.answer_spawn(proposals[0][0], true)
	await play(0.5)
	same(world.get_agents().size(), 1)


func test_a_squad_marches() -> void:
	world_2d()
	var members := range(3).map(
		func(it: int) -> FoemanAgent: return agent("orc", Vector2(80, 100 + 50 * it))
	)
	var squad := world.form_squad(members, {"formation": "line"})
	same(squad.get_members(), members)
	squad.march_to(Vector2(500, 240))
	await until(20.0, "it halts", func() -> bool: return seen("squad_halted").size() == 1)
	near(members[0].get_feet(), Vector2(500, 240), 64.0)
	same(members[1].get_duty().squad, squad.handle)
	check(not squad.set_formation("wegde"), "an unknown formation is refused")
	logged("did you mean `wedge`?")
	squad.disband()
	same(squad.get_members(), [])
