extends "../case.gd"
## Lamps, awareness, noises and evidence.

const SENTRY := "senses = { notice = 1, field_of_view = 360 }\nbehaviors.stand = {}"


func test_a_lamp_gives_a_player_away_and_is_missed_when_it_is_out() -> void:
	floor_3d()
	world_3d({"sentry": SENTRY}, {"ambient_light": 0.0})
	var sentry := agent("sentry", Vector3(-4, 0, 0))
	var hero := player(Vector3(5, 0, 0))
	var states := heard(sentry.awareness_changed)
	await play(1.5)
	check(states.is_empty() and "dark" in sentry.why_seen(hero), "the dark hides")
	var post := put(Node3D.new(), {"position": Vector3(5, 2, 1)})
	var lamp: FoemanLamp = put(FoemanLamp.new(), {}, post)
	await play(0.6)
	check(hero.get_light() == 1.0 and hero.get_detection() > 0.2, "the meter fills")
	await until(3.0, "it is sure", func() -> bool: return sentry.get_awareness(hero) == 1.0)
	same(states.size(), 2)
	var finds := heard(lamp.found)
	lamp.set_lit(false)
	await until(3.0, "it misses the lamp", func() -> bool: return not finds.is_empty())
	check(not lamp.is_lit() and world.get_light_at(Vector3(5, 1, 0)) == 0.0, "it is dark again")


func test_a_noise_and_a_body_are_signalled() -> void:
	floor_3d()
	world_3d({"sentry": SENTRY})
	var sentry := agent("sentry", Vector3(-4, 0, 0))
	var victim := agent("sentry", Vector3(3, 0, 0))
	var noises := heard(sentry.heard)
	var finds := heard(sentry.found)
	await play(0.2)
	world.make_noise(Vector3(-4, 0, 5), 10.0)
	victim.kill()
	await until(3.0, "it finds the body", func() -> bool: return not finds.is_empty())
	same(noises.size(), 1)
	near(seen("heard")[0].from, Vector3(-4, 0, 5), 0.01)
	same(seen("found")[0].body, victim)
