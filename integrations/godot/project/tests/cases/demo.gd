extends "../case.gd"


func press(key: Key) -> void:
	for is_down: bool in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = key
		event.pressed = is_down
		get_viewport().push_input(event)


func test_the_keep_is_fought_over() -> void:
	var keep := put(load("res://demo/keep.tscn").instantiate())
	world = keep.get_node("World")
	world.event_happened.connect(events.append)
	same(world.cast.lints(), PackedStringArray())
	var hero: FoemanPlayer = keep.get_node("Hero/Player")
	hero.set_stat("health", 5000.0)
	await until(20.0, "the hero is hurt", func() -> bool: return hero.get_stat("health") < 5000.0)
	for key: Key in [KEY_TAB, KEY_K, KEY_E]:
		press(key)
	var saved := world.get_agents().size()
	for shot in 200:
		var foes := world.get_agents().filter(func(it: FoemanAgent) -> bool: return it.is_alive())
		foes = foes.filter(hero.has_line_of_sight)
		if not seen("game_behavior").is_empty():
			break
		if foes:
			keep.shoot(foes[0].get_feet())
		await play(0.3)
	same(seen("wave_cleared").size(), 1)
	check(not seen("game_behavior").is_empty(), "a shaman heals")
	check(
		seen("attack").any(func(blow: Dictionary) -> bool: return blow.has("shot")),
		"an archer shoots"
	)
	press(KEY_L)
	await play(0.5)
	same(world.get_agents().size(), saved)
	check(keep.get_node("Gate").visible, "the gate is shut again")


func test_the_yard_guards_climb_to_the_hero() -> void:
	var yard := put(load("res://demo/yard.tscn").instantiate())
	var hero: FoemanPlayer = yard.get_node("Hero/Player")
	var wounds := heard(hero.wounded)
	await until(30.0, "the hero is hurt", func() -> bool: return not wounds.is_empty())
	var guard: FoemanAgent = wounds[0][1]
	check(guard.get_feet().y > 1.9, "the guard is on the terrace")
	press(KEY_SPACE)
	same(guard.get_stat("health"), 75.0)


func test_the_hoppers_get_to_the_top_of_the_cliffs() -> void:
	var cliffs := put(load("res://demo/cliffs.tscn").instantiate())
	world = cliffs.get_node("World")
	world.event_happened.connect(events.append)
	same(world.cast.lints(), PackedStringArray())
	var hero: FoemanPlayer = cliffs.get_node("Hero/Player")
	hero.set_stat("health", 5000.0)
	var wounds := heard(hero.wounded)
	for foe: String in ["Hopper", "FarHopper", "Bat"]:
		var it := cliffs.get_node(foe + "/Agent")
		var has_struck := func() -> bool: return wounds.any(func(by: Array) -> bool: return by[1] == it)
		await until(40.0, foe + " strikes", has_struck)
	check(seen("link_started").size() >= 6, "they jumped")
	near(cliffs.get_node("Crawler/Agent").get_feet(), Vector2(250, 416), 240.0)
	check(absf(cliffs.get_node("Crawler/Agent").get_feet().y - 416.0) < 1.0, "it kept to its floor")
