extends "../case.gd"
## Side views, jumps, free flight and platforms, with Godot's physics moving the bodies.

const HOPPER := """
body = { radius = 12, height = 24 }
jump = { height = 80, speed = 160, gravity = 900 }
"""
const CRAWLER := "body = { radius = 12, height = 24 }"
const BAT := "body.radius = 12\nflight.free = true"


func side_world(properties := {}) -> void:
	var cast := {"hopper": HOPPER, "crawler": CRAWLER, "bat": BAT}
	world_2d(cast, properties.merged({"side_view": true}))


func runner(personality: String, feet: Vector2, properties := {}) -> FoemanAgent:
	var body := put(CharacterBody2D.new(), {"position": feet + Vector2.UP * 12.0}, null)
	put(CollisionShape2D.new(), {"shape": put_shape(RectangleShape2D.new(), Vector2(24, 24))}, body)
	var part := put(FoemanAgent2D.new(), properties.merged({"personality": personality}), body)
	put(body, {"collision_layer": 2})
	return part


func path(node: Node, curve: Resource, points: Array) -> Node:
	for point: Variant in points:
		curve.add_point(point)
	return put(node, {"curve": curve})


func test_a_body_jumps_a_gap_and_up_through_a_shelf_and_drops_back() -> void:
	block_2d(Rect2(0, 400, 200, 80))
	block_2d(Rect2(290, 400, 350, 80))
	block_2d(Rect2(400, 340, 200, 8)).get_child(0).one_way_collision = true
	side_world()
	var hopper := runner("hopper", Vector2(50, 400))
	var jumps := heard(hopper.took_off)
	var landings := heard(hopper.landed)
	same(await send(hopper, Vector2(500, 340)), "arrived")
	near(hopper.get_feet(), Vector2(500, 340), 4.0)
	same([jumps.size(), landings.size()], [2, 2])
	same(await send(hopper, Vector2(490, 400)), "arrived")
	same(jumps[2][0], "drop")
	check(absf(jumps[2][1].x - 495.0) < 60.0, "it went through the shelf, not off its end")
	same(await send(hopper, Vector2(50, 400)), "arrived")
	check(hopper.get_body().global_transform.x.x < 0.0, "it is mirrored")
	same(hopper.get_facing(), Vector2.LEFT)


func test_a_body_that_cannot_jump_stops_at_the_edge_and_climbs_a_ladder() -> void:
	block_2d(Rect2(0, 400, 400, 80))
	block_2d(Rect2(0, 240, 184, 16))
	block_2d(Rect2(216, 240, 150, 16))
	block_2d(Rect2(500, 400, 140, 80))
	block_2d(Rect2(184, 240, 32, 160), Area2D.new()).add_to_group(&"foeman_ladder")
	side_world()
	var crawler := runner("crawler", Vector2(50, 400))
	same(await send(crawler, Vector2(600, 400)), "partial")
	near(crawler.get_feet(), Vector2(390, 400), 15.0)
	for goal: Vector2 in [Vector2(320, 240), Vector2(40, 240), Vector2(60, 400)]:
		same(await send(crawler, goal), "arrived")
		near(crawler.get_feet(), goal, 4.0)


func test_a_jump_that_the_game_cuts_short_is_given_up_for_another_way() -> void:
	block_2d(Rect2(0, 400, 640, 80))
	block_2d(Rect2(200, 330, 440, 70))
	block_2d(Rect2(168, 330, 32, 4)).get_child(0).one_way_collision = true
	block_2d(Rect2(168, 330, 32, 70), Area2D.new()).add_to_group(&"foeman_ladder")
	side_world()
	var hopper := runner("hopper", Vector2(50, 400), {"mover": FoemanAgent.Mover.SCRIPT})
	var body: CharacterBody2D = hopper.get_body()
	hopper.velocity_computed.connect(
		func(_velocity: Vector2) -> void:
			var controls := hopper.get_controls()
			var fall: float =  body.velocity.y + 15.0 if controls.jump == 0.0 else -0.5 * controls.jump
			body.velocity = Vector2(controls.run.x, fall if controls.climb == null else -controls.climb)
			body.move_and_slide()
	)
	same(await send(hopper, Vector2(400, 330)), "arrived")


func test_a_door_and_a_crate_bar_a_side_view_and_a_flyer_goes_over() -> void:
	block_2d(Rect2(0, 400, 640, 80))
	side_world()
	var door: FoemanDoor = put(FoemanDoor.new(), {}, block_2d(Rect2(200, 300, 16, 100)))
	put(FoemanObstacle.new(), {}, block_2d(Rect2(400, 360, 40, 40)))
	var crawler := runner("crawler", Vector2(50, 400))
	var bat := agent("bat", Vector2(100, 340))
	same(await send(bat, Vector2(300, 350)), "arrived")
	near(bat.get_body().position, Vector2(300, 350), 6.0)
	await send(crawler, Vector2(600, 400))
	near(crawler.get_feet(), Vector2(185, 400), 10.0)
	door.is_open = true
	bat.get_body().queue_free()
	await send(crawler, Vector2(600, 400))
	near(crawler.get_feet(), Vector2(385, 400), 10.0)


func test_a_lift_carries_a_body_in_a_side_view() -> void:
	block_2d(Rect2(0, 400, 200, 80))
	block_2d(Rect2(296, 200, 200, 16))
	side_world()
	var shaft := path(Path2D.new(), Curve2D.new(), [Vector2(248, 400), Vector2(248, 200)])
	var lift := block_2d(Rect2(200, 400, 96, 8), AnimatableBody2D.new())
	put(FoemanPlatform.new(), {"route": shaft, "speed": 3.0}, lift)
	var crawler := runner("crawler", Vector2(50, 400))
	same(await send(crawler, Vector2(450, 200)), "arrived")
	same(await send(crawler, Vector2(50, 400)), "arrived")


func test_a_side_view_is_read_from_a_file_as_godot_would_draw_it() -> void:
	var map := """<map orientation="orthogonal" width="4" height="3" tilewidth="32" tileheight="32">
<tileset firstgid="1" tilewidth="32" tileheight="32" tilecount="1" columns="1" name="it"/>
<layer name="Solid" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,1,1,1,1</data></layer>
<layer name="Shelf" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,1,1,0,0,0,0</data></layer>
</map>"""
	side_world({"level_file": write("map.tmx", map), "one_way_layers": ["Shelf"]})
	var hopper := runner("hopper", Vector2(16, 64), {"mover": FoemanAgent.Mover.FOEMAN})
	same(await send(hopper, Vector2(100, 32)), "arrived")
	near(hopper.get_feet(), Vector2(100, 32), 4.0)


func test_in_3d_a_body_jumps_onto_a_block_and_a_flyer_goes_under_it() -> void:
	floor_3d()
	block_3d(AABB(Vector3(2, 0, -10), Vector3(8, 1, 20)))
	block_3d(AABB(Vector3(-4, 4, -10), Vector3(1, 20, 20)))
	world_3d({"hopper": "jump = { height = 1.4, gravity = 20 }", "bat": "flight.free = true"})
	var hopper := agent("hopper", Vector3(-1, 0, 0))
	var jumps := heard(hopper.took_off)
	same(await send(hopper, Vector3(6, 1, 0)), "arrived")
	near(hopper.get_feet(), Vector3(6, 1, 0), 0.2)
	same(jumps.size(), 1)
	var bat := agent("bat", Vector3(-8, 6, 5))
	bat.get_body().get_child(0).shape.height = 0.76
	same(await send(bat, Vector3(0, 7, 5)), "arrived")
	near(bat.get_body().position, Vector3(0, 7, 5), 0.3)


func test_in_3d_a_ferry_carries_a_body_over_a_pit() -> void:
	block_3d(AABB(Vector3(0, -1, 0), Vector3(10, 1, 10)))
	block_3d(AABB(Vector3(20, -1, 0), Vector3(10, 1, 10)))
	world_3d()
	var line := path(Path3D.new(), Curve3D.new(), [Vector3(11.5, 0, 5), Vector3(18.5, 0, 5)])
	var ferry := block_3d(AABB(Vector3(10, -0.2, 3.5), Vector3(3, 0.2, 3)), AnimatableBody3D.new())
	put(FoemanPlatform.new(), {"route": line}, ferry)
	var walker := agent("walker", Vector3(5, 0, 5))
	same(await send(walker, Vector3(25, 0, 5)), "arrived")
	near(walker.get_feet(), Vector3(25, 0, 5), 0.2)
