extends "../case.gd"


func test_a_2d_character_chases_the_player_and_kills_it() -> void:
	world_2d()
	var orc := agent("orc", Vector2(500, 100))
	var hero := player(Vector2(100, 300), {"health": 20.0})
	var noticed := heard(orc.noticed)
	var wind_ups := heard(orc.wound_up)
	var deaths := heard(hero.died)
	deal_blows()
	await until(15.0, "the player dies", func() -> bool: return deaths.size() == 1)
	same(noticed, [[hero, "sight"]])
	same(wind_ups[0], [hero, "axe", 0.5])
	near(orc.get_body().position, hero.get_body().position, 48.0)
	near(orc.get_body().transform.x, orc.get_feet().direction_to(hero.get_feet()), 0.2)
	same(typeof(seen("attack")[0].aim), TYPE_VECTOR2)


func test_a_3d_character_falls_to_the_floor_and_chases_the_player() -> void:
	floor_3d()
	world_3d()
	var orc := agent("orc", Vector3(6, 0.4, 6))
	var hero := player(Vector3(-5, 0, 0))
	deal_blows()
	await until(15.0, "a blow falls", func() -> bool: return hero.get_stat("health") == 90.0)
	check(orc.get_body().is_on_floor(), "it stands on the floor")
	near(-orc.get_body().basis.z, orc.get_feet().direction_to(hero.get_feet()), 0.2)
	same(orc.get_target(), hero)
	same(orc.get_behavior(), "hack")
	same(orc.get_known()[0].agent, hero)


func test_a_flyer_leaves_the_floor() -> void:
	floor_3d()
	world_3d({"bat": "flight.altitude = 2"})
	var bat := agent("bat", Vector3(-6, 0, 0))
	same(await send(bat, Vector3(6, 0, 0)), "arrived")
	near(bat.get_feet(), Vector3(6, 2, 0), 0.4)


func test_physics_has_the_last_word_on_where_a_character_goes() -> void:
	block_2d(Rect2(300, -100, 20, 680)).add_to_group(&"foeman_ignore")
	world_2d()
	var walker := agent("walker", Vector2(100, 100))
	var ghost := agent("walker", Vector2(100, 400), {"mover": FoemanAgent.Mover.FOEMAN})
	same(await send(walker, Vector2(500, 100)), "blocked")
	check(walker.get_feet().x < 300, "the wall stops it")
	same(await send(ghost, Vector2(500, 400)), "arrived")
	near(ghost.get_body().position, Vector2(500, 400), 4.0)


func test_a_script_moves_the_body() -> void:
	world_2d()
	var walker := agent("walker", Vector2(100, 100), {"mover": FoemanAgent.Mover.SCRIPT})
	walker.velocity_computed.connect(
		func(velocity: Vector2) -> void: walker.get_body().position += velocity / 60.0
	)
	same(await send(walker, Vector2(300, 200)), "arrived")
	near(walker.get_feet(), Vector2(300, 200), 4.0)


func test_a_rigid_body_is_driven() -> void:
	world_2d()
	var body := block_2d(
		Rect2(90, 90, 16, 16), put(RigidBody2D.new(), {"gravity_scale": 0.0}, null)
	)
	var walker := put(FoemanAgent2D.new(), {"personality": "walker", "turns_parent": false}, body)
	same(await send(walker, Vector2(300, 200)), "arrived")
	near(body.position, Vector2(300, 200), 6.0)


func test_twelve_characters_swap_rooms_through_one_door() -> void:
	block_2d(Rect2(310, 0, 20, 220))
	block_2d(Rect2(310, 260, 20, 220))
	world_2d()
	for index in 12:
		var at := Vector2(120 + 400 * (index % 2), 90 + 60 * floori(index / 2.0))
		agent("walker", at).move_to(Vector2(640 - at.x, at.y), 16.0)
	await until(60.0, "all orders end", func() -> bool: return seen("order_ended").size() == 12)
	for event: Dictionary in seen("order_ended"):
		same(event.outcome, "arrived")


func test_it_patrols_a_path() -> void:
	world_2d({"guard": "behaviors.round = { type = 'patrol', pause = 0 }"})
	var path: Path2D = put(Path2D.new(), {"curve": Curve2D.new(), "position": Vector2(100, 100)})
	path.curve.add_point(Vector2.ZERO)
	path.curve.add_point(Vector2(200, 100))
	var guard := agent("guard", Vector2(100, 100), {"patrol": path})
	var is_there := func() -> bool: return guard.get_feet().distance_to(Vector2(300, 200)) < 20.0
	await until(15.0, "it reaches the far end", is_there)


func test_it_is_placed_after_it_is_added_then_thrown_and_teleported() -> void:
	world_2d()
	var walker := agent("walker", Vector2.ZERO)
	walker.get_body().position = Vector2(200, 200)
	same(walker.get_state().at, Vector2(200, 200))
	walker.knock_back(Vector2(400, 0))
	await play(1.5)
	check(walker.get_feet().x > 240, "it is thrown")
	walker.teleport(Vector2(50, 400))
	await play(0.2)
	near(walker.get_body().position, Vector2(50, 400), 1.0)


func test_a_scaled_player_stands_where_its_shape_is() -> void:
	world_2d()
	var hero := player(Vector2(100, 100))
	hero.get_body().scale = Vector2(2, 2)
	hero.get_body().get_child(0).position = Vector2(0, 10)
	var body: Dictionary = world.core.body(FoemanActor.handle_of(hero))
	near(body.at, Vector2(100, 120), 0.01)
	check(is_equal_approx(body.radius, 24.0), "its radius is scaled")


func test_a_freed_node_leaves_the_world_even_from_a_handler() -> void:
	world_2d()
	var orc := agent("orc", Vector2(140, 100))
	var hero := player(Vector2(100, 100))
	var forgotten := heard(orc.forgot)
	orc.attacked.connect(func(_blow: Dictionary) -> void: hero.get_body().free())
	await until(5.0, "it forgets", func() -> bool: return forgotten == [[null]])
	orc.move_to(Vector2(600, 400))
	orc.get_body().queue_free()
	await play(0.1)
	same(world.core.agents().size(), 0)
	same(seen("order_ended")[0].outcome, "cancelled")


func test_wounds_stagger_and_kill() -> void:
	world_2d({"carrier": "drops = [{ item = 'key' }]\nbehaviors.rest = {}"})
	var carrier := agent("carrier", Vector2(100, 100))
	var staggers := heard(carrier.staggered)
	var drops := heard(carrier.dropped)
	carrier.hurt(60.0, null, 0.5)
	await play(0.1)
	same(staggers, [[0.5]])
	carrier.hurt(60.0)
	await play(0.1)
	check(not carrier.is_alive() and not carrier.hurt(1.0), "it is dead")
	same(drops, [["key", Vector2(100, 100)]])


func test_teams_noise_and_cutscenes() -> void:
	world_2d({"deaf": "senses.sight = 0\nbehaviors.look.type = 'investigate'"})
	var hero := player(Vector2(100, 100))
	hero.set_targetable(false)
	var orc := agent("orc", Vector2(150, 100))
	var listener := agent("deaf", Vector2(500, 400))
	world.make_noise(Vector2(400, 400), 200.0)
	await play(2.0)
	same(listener.get_behavior(), "look")
	same(seen("attack"), [])
	check(
		orc.is_hostile_to(hero) and not orc.is_hostile_to(listener), "teams decide who is hostile"
	)
	orc.change_team("players")
	check(orc.is_hostile_to(listener) and not orc.is_hostile_to(hero), "it has changed sides")
	same(world.get_actors_near(Vector2(150, 100), 10.0), [orc])


func test_clips_go_to_the_animation_player() -> void:
	world_2d({"dancer": "behaviors.dance.animations = ['jig']"})
	var library := AnimationLibrary.new()
	library.add_animation(&"jig", Animation.new())
	var animator: AnimationPlayer = put(AnimationPlayer.new())
	animator.add_animation_library(&"", library)
	agent("dancer", Vector2(100, 100), {"animation_player": animator})
	await until(2.0, "it plays", func() -> bool: return animator.current_animation == "jig")


func test_a_turn_based_agent_thinks_only_when_asked() -> void:
	world_2d({}, {"thinks_per_step": 0})
	var orc := agent("orc", Vector2(200, 100))
	player(Vector2(100, 100))
	await play(1.5)
	same(seen("behavior_started"), [])
	same(orc.decide_now().winner, "hack")
	await until(5.0, "it strikes", func() -> bool: return seen("attack").size() == 1)


func test_an_agent_beyond_the_level_of_detail_is_far() -> void:
	world_2d()
	var close := agent("walker", Vector2(80, 40))
	var distant := agent("walker", Vector2(600, 440))
	player(Vector2(40, 40))
	world.set_level_of_detail(200.0, 0.5)
	await play(1.0)
	same([close.is_far(), distant.is_far()], [false, true])
