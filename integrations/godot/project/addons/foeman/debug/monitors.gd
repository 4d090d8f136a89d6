extends Node
## foeman's graphs under Debugger, Monitors. Each is a sum over all worlds.

const MONITORS := {
	&"Foeman/Agents and players": "agents",
	&"Foeman/Step microseconds": "step",
	&"Foeman/Thinks per second": "thinks",
	&"Foeman/Thinks waiting": "thinks_waiting",
	&"Foeman/Routes per second": "routes",
}

var _values := {}
var _sampled_frame := 0
## The running totals of each world at the last sample, by instance id.
var _totals := {}


func _enter_tree() -> void:
	_sampled_frame = Engine.get_physics_frames()
	for id: StringName in MONITORS:
		Performance.add_custom_monitor(id, _read, [MONITORS[id]])


func _exit_tree() -> void:
	for id: StringName in MONITORS:
		Performance.remove_custom_monitor(id)


func _read(key: String) -> float:
	var frames := Engine.get_physics_frames() - _sampled_frame
	if frames > 0:
		_sampled_frame += frames
		_sample(frames)
	return _values.get(key, 0.0)


# Rates are averages over the frames since the last sample.
func _sample(frames: int) -> void:
	var seconds := float(frames) / Engine.physics_ticks_per_second
	var earlier := _totals
	_totals = {}
	_values = {"agents": 0.0, "step": 0.0, "thinks": 0.0, "thinks_waiting": 0.0, "routes": 0.0}
	for world: Node in get_tree().get_nodes_in_group(&"foeman_worlds"):
		if world._core == null:
			continue
		var now: Dictionary = world._core.counters().merged({"usec": world._step_usec})
		var before: Dictionary = earlier.get(world.get_instance_id(), {})
		_totals[world.get_instance_id()] = now
		_values.agents += world._core.agents().size()
		_values.thinks_waiting += now.thinks_waiting
		_values.step += (now.usec - before.get("usec", 0)) / float(frames)
		for count: String in ["thinks", "routes"]:
			# A load sets the counters back.
			_values[count] += maxf(0.0, now[count] - before.get(count, 0)) / seconds
