extends "../case.gd"
## The encounter that every binding plays, by the rules in `integrations/encounter/README.md`.


func test_it_gives_the_same_events_as_in_rust() -> void:
	var folder := ProjectSettings.globalize_path("res://").path_join("../../encounter")
	world = put(
		FoemanWorld3D.new(),
		{
			"cast_folder": folder.path_join("cast"),
			"level_file": folder.path_join("arena.map"),
			"random_seed": 7,
			"auto_step": false,
		}
	)
	world.event_happened.connect(events.append)
	put(FoemanDirector.new(), {"file": folder.path_join("director.toml")})
	var body := put(Node3D.new(), {"position": place(0)})
	var hero: FoemanPlayer = put(FoemanPlayer.new(), {"health": 1000.0}, body)
	hero.dies_without_health = false

	var lines := PackedStringArray()
	var indices := {}
	var first: FoemanAgent
	for tick in 960:
		body.position = place(tick)
		events.clear()
		world.step(1.0 / 32.0)
		for event in events:
			var actor: FoemanActor = event.get("agent")
			if actor != null and not indices.has(actor):
				indices[actor] = (actor.handle & 0xffffffff) - 1
			lines.append("%d %s %s" % [tick, event.event, indices.get(actor, "-")])
			first = actor if first == null and event.event == "spawned" else first
		for blow: Dictionary in seen("attack"):
			hero.hurt(blow.damage, blow.agent)
			blow.agent.hurt(20.0, hero, 0.25)
		if tick == 32:
			first.move_to(Vector3(13, 0, 12))
		if tick == 320:
			world.send_signal("lever")

	logged("none of the world's `scenes`")
	var expected := FileAccess.get_file_as_string(folder.path_join("events.txt")).split("\n", false)
	check(expected.size() > 100, "there are events to compare")
	same(lines.size(), expected.size())
	for index in mini(lines.size(), expected.size()):
		if lines[index] != expected[index]:
			same(lines[index], expected[index])
			break


func place(tick: int) -> Vector3:
	var along := (tick % 448) / 8.0
	if along < 16.0:
		return Vector3(5.0 + along, 0, 6)
	if along < 28.0:
		return Vector3(21, 0, along - 10.0)
	return Vector3(49.0 - along, 0, 18) if along < 44.0 else Vector3(5, 0, 62.0 - along)
