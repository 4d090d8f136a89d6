@tool
extends "../editor_case.gd"


func test_gizmos_show_sight_and_reach_in_2d_and_follow_the_body() -> void:
	var orc := await open("res://demo/orc.tscn")
	await select(orc)
	same(reach_of("sight", Vector2.ZERO), 900)
	same(reach_of("reach", Vector2.ZERO), 44)
	near(plugin.overlay.gizmos.lines.sight[1], Vector2(900, 0).rotated(deg_to_rad(-110)), 0.01)
	orc.transform = Transform2D(PI / 2.0, Vector2(100, 0))
	await get_tree().process_frame
	await get_tree().process_frame
	near(plugin.overlay.gizmos.labels[0][0], Vector2(100, 900), 0.01)
	orc.transform = Transform2D.IDENTITY


func test_gizmos_and_the_ground_are_shown_in_3d() -> void:
	var yard := await open("res://demo/yard.tscn")
	await select(yard.get_node("Guard1"))
	same(reach_of("sight", Vector3(-9, 0, 7)), 30)
	near(plugin.overlay.gizmos.labels[1][0], Vector3(-9, 0, 5.4), 0.01)
	yard.get_node("Guard1/Agent").forward_axis = FoemanActor.Forward.PLUS_Z
	await settle()
	near(plugin.overlay.gizmos.labels[1][0], Vector3(-9, 0, 8.6), 0.01)
	same(plugin.overlay.survey, {})
	await select(yard.get_node("World"))
	same(plugin.overlay.gizmos.lines, {})
	var ground := Array(plugin.overlay.survey.ground)
	check(ground.any(func(at: Vector3) -> bool: return absf(at.y - 2.0) < 0.05), "the terrace is")
	check(ground.all(func(at: Vector3) -> bool: return absf(at.x) < 12.7), "the rim is kept off")
	check(not plugin.overlay.survey.has("drop"), "a guard cannot jump")
	var file := "res://demo/yard_cast/guard.toml"
	plugin.Casts.drafts[file] = "jump.height = 1\n" + FileAccess.get_file_as_string(file)
	await settle()
	check(plugin.overlay.survey.has("drop"), "one that can drops off the terrace")
	plugin.Casts.drafts.clear()


func test_the_ground_of_a_side_view_is_that_of_the_selected_agent() -> void:
	var cliffs := await open("res://demo/cliffs.tscn")
	plugin.overlay.set_option(plugin.overlay.Item.GROUND, true)
	await select(cliffs.get_node("Hopper"))
	same(plugin.overlay.survey.keys(), ["drop", "jump", "ledge", "link"])
	await select(cliffs.get_node("Crawler"))
	check(plugin.overlay.survey.has("ledge"), "a crawler has ledges")
	check(not plugin.overlay.survey.has("jump"), "a crawler has no jumps")
	plugin.overlay.set_option(plugin.overlay.Item.GROUND, false)
	same(plugin.overlay.survey, {})


func test_a_large_level_is_baked_in_the_background_with_its_rooms() -> void:
	var yard := await open("res://demo/yard.tscn")
	var plane := put_shape(PlaneMesh.new(), Vector2(10, 10))
	plane.subdivide_width = 51
	plane.subdivide_depth = 51
	var room := put(StaticBody3D.new(), {"position": Vector3(18, 0, 4)}, yard)
	put(CollisionShape3D.new(), {"shape": plane.create_trimesh_shape()}, room)
	put(FoemanRoom.new(), {}, room)
	await select(yard.get_node("World"))
	same(plugin.overlay.survey, {})
	await soon("it is baked", func() -> bool: return plugin.overlay.survey.has("ground"))
	var ground := Array(plugin.overlay.survey.ground)
	check(ground.any(func(at: Vector3) -> bool: return at.x > 22.0), "the room is ground")
	room.free()


func reach_of(pen: String, from: Variant) -> int:
	var ends: Array = plugin.overlay.gizmos.lines[pen]
	return roundi(ends.map(func(at: Variant) -> float: return at.distance_to(from)).max())
