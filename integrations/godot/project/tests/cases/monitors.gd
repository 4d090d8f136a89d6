extends "../case.gd"


func test_monitors_count_agents_and_their_work() -> void:
	world_2d()
	player(Vector2(500, 100))
	for nth in 3:
		agent("orc", Vector2(100, 100 + 60 * nth))
	await play(0.1)
	Performance.get_custom_monitor(&"Foeman/Agents and players")
	var thinks: int = world.core.counters().thinks
	await play(2.0)
	same(Performance.get_custom_monitor(&"Foeman/Agents and players"), 4.0)
	check(world.core.counters().thinks > thinks, "they think")
	var rate: float = (world.core.counters().thinks - thinks) / 2.0
	same(Performance.get_custom_monitor(&"Foeman/Thinks per second"), rate)
	check(Performance.get_custom_monitor(&"Foeman/Step microseconds") > 0.0, "steps are timed")
	world.queue_free()
	await play(0.1)
	same(Performance.get_custom_monitor(&"Foeman/Agents and players"), 0.0)
