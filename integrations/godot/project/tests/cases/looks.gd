extends "../case.gd"
## How bodies are turned, thrown, animated and drawn.

const KNIGHT := """
movement.forward = 1.8
[gait]
walk = { seconds = 1.0, distance = 1.5 }
stop_left = { seconds = 0.6, distance = 0.45 }
stop_right = { seconds = 0.6, distance = 0.45 }
"""


func test_a_model_that_faces_plus_z_is_turned_to_its_way_and_keeps_its_scale() -> void:
	floor_3d()
	world_3d()
	for mover: int in [FoemanAgent.Mover.AUTO, FoemanAgent.Mover.FOEMAN]:
		var options := {"mover": mover, "forward_axis": FoemanActor.Forward.PLUS_Z}
		var walker := agent("walker", Vector3(0, 0, 3 * mover), options)
		walker.get_body().scale = Vector3.ONE * 0.9
		near(walker.get_facing(), Vector3.BACK, 0.01)
		await send(walker, Vector3(-6, 0, 3 * mover))
		near(walker.get_body().global_basis.z, Vector3.LEFT * 0.9, 0.1)
		near(walker.get_body().scale, Vector3.ONE * 0.9, 0.001)


func test_a_blow_lifts_a_body_and_throws_it_off_a_ledge() -> void:
	floor_3d()
	block_3d(AABB(Vector3(-4, 0, -4), Vector3(4, 2, 8)))
	world_3d()
	var walker := agent("walker", Vector3(-1, 2, 0))
	await play(0.2)
	walker.knock_back(Vector3(3, 4, 0))
	await play(0.35)
	check(walker.get_feet().y > 2.6, "it is lifted")
	await play(2.0)
	check(walker.get_feet().x > 1.0 and absf(walker.get_feet().y) < 0.05, "it lies below")
	same(await send(walker, Vector3(6, 0, 6)), "arrived")


func test_a_body_that_is_killed_in_the_air_comes_down() -> void:
	floor_3d()
	world_3d({"drone": "flight.altitude = 3"})
	var drone := agent("drone", Vector3(0, 3, 0))
	await play(0.3)
	drone.kill()
	await play(1.5)
	near(drone.get_feet(), Vector3.ZERO, 0.1)


func test_an_animation_tree_is_fed_with_no_script() -> void:
	floor_3d()
	world_3d()
	var machine := AnimationNodeStateMachine.new()
	machine.add_node(&"walk", AnimationNodeBlendSpace2D.new())
	machine.add_node(&"run", AnimationNodeBlendSpace1D.new())
	for step: Array in [[&"walk", &"run", &"attacking"], [&"run", &"walk", &"hack"]]:
		var transition := AnimationNodeStateMachineTransition.new()
		transition.advance_condition = step[2]
		machine.add_transition(step[0], step[1], transition)
	var tree: AnimationTree = put(AnimationTree.new(), {"tree_root": machine, "active": false})
	agent("orc", Vector3(-6, 0, 0), {"animation_tree": tree})
	player(Vector3(6, 0, 0))
	await play(2.0)
	near(tree["parameters/walk/blend_position"], Vector2(0, 3.5), 0.3)
	check(absf(tree["parameters/run/blend_position"] - 3.5) < 0.3, "it has the speed")
	check(tree["parameters/conditions/hack"], "it has the behavior")
	check(not tree["parameters/conditions/attacking"], "it does not swing yet")
	await until(5.0, "it swings", func() -> bool: return tree["parameters/conditions/attacking"])


func test_a_horde_fights_and_dies_with_no_nodes_and_comes_back_with_a_load() -> void:
	floor_3d()
	world_3d({"rat": ORC + "stats.health = 10"})
	var mesh := MultiMesh.new()
	var drawn := put(MultiMeshInstance3D.new(), {"multimesh": mesh, "position": Vector3.UP})
	var horde: FoemanHorde = put(FoemanHorde.new(), {"personality": "rat"}, drawn)
	var hero := player(Vector3(5, 0, 0))
	var blows := heard(horde.attacked)
	var deaths := heard(horde.died)
	var nodes := get_child_count()
	for nth in 5:
		horde.spawn(Vector3(-5, 0, nth))
	await until(8.0, "one strikes", func() -> bool: return not blows.is_empty())
	same([blows[0][0].target, get_child_count(), mesh.visible_instance_count], [hero, nodes, 5])
	var first := horde.get_members()[0]
	var row := world.core.multimesh_buffer([first], drawn.transform.inverse(), Transform3D())
	near(Vector3(row[3], row[7], row[11]), world.core.position_of(first) + Vector3.DOWN, 0.001)
	near(-Vector3(row[2], row[6], row[10]), world.core.facing_of(first), 0.001)
	var saved := world.save()
	for member in horde.get_members_near(hero.get_feet(), 20.0).slice(0, 2):
		horde.hurt(member, 10.0, hero)
	await play(0.1)
	same([deaths.size(), mesh.visible_instance_count, world.core.agents().size()], [2, 3, 4])
	world.load_save(saved)
	await play(0.1)
	same([get_child_count(), mesh.visible_instance_count], [nodes, 5])


## A skeleton whose root bone is carried ahead by a looping `walk` and by two stops.
func rigged_model(body: Node) -> AnimationPlayer:
	var skeleton: Skeleton3D = put(Skeleton3D.new(), {"name": "Rig"}, body)
	skeleton.add_bone("root")
	var library := AnimationLibrary.new()
	for clip: Array in [["walk", 1.0, 1.5], ["stop_left", 0.6, 0.45], ["stop_right", 0.6, 0.45]]:
		var animation := Animation.new()
		animation.length = clip[1]
		animation.loop_mode = Animation.LOOP_LINEAR if clip[0] == "walk" else Animation.LOOP_NONE
		animation.track_set_path(animation.add_track(Animation.TYPE_POSITION_3D), "Rig:root")
		animation.position_track_insert_key(0, 0.0, Vector3.ZERO)
		animation.position_track_insert_key(0, clip[1], Vector3.FORWARD * clip[2])
		library.add_animation(clip[0], animation)
	var options := {"root_motion_track": ^"Rig:root", "callback_mode_process": 0}
	var animator: AnimationPlayer = put(AnimationPlayer.new(), options, body)
	animator.add_animation_library(&"", library)
	return animator


func test_root_motion_keeps_step_with_the_body_also_after_a_push() -> void:
	floor_3d()
	world_3d({"knight": KNIGHT})
	for is_pushed: bool in [false, true]:
		var knight := agent("knight", Vector3(-8, 0, 4 * int(is_pushed)), {"world": world})
		var animator := rigged_model(knight.get_body())
		knight.animation_player = animator
		knight.move_to(knight.get_feet() + Vector3.RIGHT * 12.0)
		await play(2.0)
		if is_pushed:
			knight.knock_back(Vector3(-4, 0, 3))
			await play(2.0)
		var carried := 0.0
		var walked := 0.0
		for frame in 90:
			var from: Vector3 = knight.get_feet()
			await get_tree().physics_frame
			walked += from.distance_to(knight.get_feet())
			carried += animator.get_root_motion_position().length()
		var share := carried / walked
		check(absf(share - 1.0) < 0.11, "the clip carries it %.2f times as far" % share)
		var lag: float = animator.current_animation_position - knight.get_state().stride.phase
		check(absf(wrapf(lag, -0.5, 0.5)) < 0.06, "the clip is %.2f of a loop out of step" % lag)
		await until(15.0, "it stops", func() -> bool: return not knight.has_order())
		near(knight.get_feet(), Vector3(4, 0, 4 * int(is_pushed)), 0.15)
		check(animator.assigned_animation.begins_with("stop"), "it plays a stop")
