extends "../case.gd"

const CAST := {
	"_declarations":
	"""
facts.night = 0
inputs.light.about = "target"
functions.twice.arguments = ["x"]
behavior_types.howl.parameters = { pitch = 1, at = [1, 2, 3] }
""",
	"moth":
	"""
senses.field_of_view = 360
behaviors.seek = { type = "chase", score = ["game.light", "twice(0.25)"] }
""",
	"wolf":
	"""
behaviors.moon = { type = "howl", pitch = 3 }
behaviors.sleep = { rank = 1, score = "fact.night" }
""",
}


func test_an_input_and_a_function_decide_the_target() -> void:
	world_2d(CAST)
	var moth := agent("moth", Vector2(320, 240))
	player(Vector2(250, 240))
	var lit := player(Vector2(560, 240))
	var askers := {}
	var light := func(asked: Dictionary) -> float:
		askers[asked.agent] = typeof(asked.at)
		return 1.0 if asked.target == lit else 0.0
	world.bind_input("light", light)
	world.bind_function("twice", func(x: float) -> float: return 2.0 * x)
	await until(3.0, "it seeks the light", func() -> bool: return moth.get_target() == lit)
	same(askers, {moth: TYPE_VECTOR2})
	check("twice(0.25)" in moth.why() and "0.5" in moth.why(), moth.why())


func test_a_faulty_input_is_reported_and_counts_as_zero() -> void:
	world_2d(CAST)
	var moth := agent("moth", Vector2(320, 240))
	player(Vector2(250, 240))
	world.bind_input("light", func(_asked: Dictionary) -> Vector2: return Vector2.ONE)
	await play(1.5)
	logged("the script of `game.light`: expected a number, but got Vector2")
	world.bind_input(
		"light", func(asked: Dictionary) -> float: return asked.target.get_stat("health")
	)
	await play(1.5)
	logged("cannot be called from an input")
	same(moth.get_target(), null)
	check(not world.bind_input("lihgt", Callable()), "an unknown name is refused")
	logged("did you mean `light`?")


func test_a_behavior_walks_waits_and_ends() -> void:
	world_2d(CAST)
	var wolf := agent("wolf", Vector2(100, 100))
	var endings := heard(wolf.behavior_ended)
	var diary := []
	var howl := func(action: FoemanAction) -> bool:
		diary.append(action.parameters)
		diary.append(await action.go_to(Vector2(300, 100)))
		var began := world.get_time()
		await action.wait(0.5)
		diary.append(snappedf(world.get_time() - began, 0.1))
		return diary.size() < 4
	world.bind_behavior("howl", howl)
	await until(10.0, "it has run twice", func() -> bool: return endings.size() == 2)
	same(diary.slice(0, 3), [{"at": [1, 2, 3], "pitch": 3}, true, 0.5])
	same(endings, [["moon", "finished"], ["moon", "failed"]])
	near(wolf.get_feet(), Vector2(300, 100), 5.0)


func test_a_behavior_that_is_dropped_stops_waiting() -> void:
	world_2d(CAST)
	var wolves := [
		agent("wolf", Vector2(100, 100)),
		agent("wolf", Vector2(100, 200)),
		agent("wolf", Vector2(100, 300))
	]
	var answers := []
	var howl := func(action: FoemanAction) -> void:
		if action.agent == wolves[0]:
			answers.append(await action.go_to(Vector2(600, 100)))
		else:
			answers.append(await action.wait(100.0))
	world.bind_behavior("howl", howl)
	await play(1.5)
	wolves[2].get_body().free()
	await play(0.1)
	same(answers, [false])
	world.set_fact("night", 1.0)
	await play(1.5)
	same(answers, [false, false, false])


func test_a_behavior_starts_again_after_a_load() -> void:
	world_2d(CAST)
	agent("wolf", Vector2(100, 100))
	var actions := []
	var howl := func(action: FoemanAction) -> void:
		actions.append(action)
		await action.wait(3.0)
	world.bind_behavior("howl", howl)
	await play(1.5)
	world.load_save(world.save())
	await play(0.1)
	same(actions.map(func(it: FoemanAction) -> bool: return it.is_running()), [false, true])
	await until(4.0, "it finishes", func() -> bool: return seen("behavior_ended").size() == 1)


func test_a_behavior_with_no_script_fails_and_says_what_to_call() -> void:
	world_2d(CAST)
	agent("wolf", Vector2(100, 100))
	await play(1.5)
	logged('bind_behavior("howl"')
	same(seen("behavior_ended")[0].ending, {"failed": "game"})
