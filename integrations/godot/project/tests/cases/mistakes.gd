extends "../case.gd"
## What a newcomer gets wrong is said once, in words that tell what to change.


func test_a_misspelt_personality() -> void:
	world_2d()
	var orc := agent("ork", Vector2(100, 100))
	await play(0.2)
	same(complaints.size(), 2)
	logged("did you mean `orc`?")
	logged("is left out of the world")
	check(not orc.move_to(Vector2.ONE) and orc.get_behavior() == "", "its calls do nothing")


func test_a_faulty_personality_stops_the_world() -> void:
	world_2d({"orc": "\n[behaviors.hack]\nscore = 'target.distnace'"})
	var orc := agent("orc", Vector2(100, 100))
	await play(0.2)
	same(complaints.size(), 1)
	logged("orc.toml:3:10")
	check(world.core == null and not orc.is_alive() and world.save().is_empty(), "nothing runs")


func test_no_cast_folder() -> void:
	put(FoemanWorld2D.new())
	await play(0.1)
	logged("no personality files (*.toml) in res://cast")


func test_no_world() -> void:
	check(not agent("orc", Vector2.ZERO).is_alive(), "it is not alive")
	logged("needs a FoemanWorld2D or FoemanWorld3D")


func test_no_ground() -> void:
	world_3d()
	await play(5.2)
	logged("no static collision")


func test_a_2d_agent_in_a_3d_world() -> void:
	floor_3d()
	world_3d()
	agent("orc", Vector2.ZERO)
	await play(0.1)
	logged("must be a Node3D")
	logged("is left out of the world")


func test_a_shape_that_is_wider_than_the_personality() -> void:
	world_2d({"thin": "body.radius = 5"})
	agent("thin", Vector2(100, 100))
	await play(0.1)
	logged("it will snag")


func test_bad_arguments() -> void:
	world_2d()
	var walker := agent("walker", Vector2(100, 100))
	check(not walker.move_to("there"), "text is refused")
	logged("expected a Vector2 or a Vector3, but got String")
	check(not walker.teleport(Vector2(NAN, 0)), "NaN is refused")
	logged("NaN")
	var loop := {"event": "loop"}
	loop["self"] = loop
	check(not world.record_event(loop), "a dictionary that holds itself is refused")
	logged("nested too deeply")
	loop.clear()


func test_a_personality_in_utf_16_with_crlf() -> void:
	var bytes := PackedByteArray([0xff, 0xfe]) + "stats.health = 7\r\n".to_utf16_buffer()
	same(FoemanCast.compile({"imp": bytes}, 1.0).describe("imp").stats.health, 7.0)
