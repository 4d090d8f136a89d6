extends RefCounted
## Runs the behaviors that are written in GDScript.

var _world: FoemanWorld
var _by_type := {}
## The running action of each agent, by its handle.
var _actions := {}
var _missed := {}


func _init(world: FoemanWorld) -> void:
	_world = world


func bind(type: String, script: Callable) -> void:
	_by_type[type] = script


func hear(event: Dictionary) -> void:
	match event.event:
		"game_behavior" when is_instance_valid(event.agent):
			_run(FoemanAction.new(event))
		"game_trip_ended" when is_instance_valid(event.agent):
			var action: FoemanAction = _actions.get(event.agent.handle)
			if action != null and action._serial == event.action:
				action._trip_ended.emit(event.outcome)
		"game_behavior_cancelled":
			# The node may be gone, and with it the way to look its action up.
			for action: FoemanAction in _actions.values():
				if not action.is_running():
					_cancel(action)


func cancel_all() -> void:
	for action: FoemanAction in _actions.values():
		_cancel(action)


func _cancel(action: FoemanAction) -> void:
	_actions.erase(action._handle)
	action._cancel()


func _run(action: FoemanAction) -> void:
	if not action.is_running():
		return
	var script: Callable = _by_type.get(action.type, Callable())
	if not script.is_valid():
		if not _missed.has(action.type):
			_missed[action.type] = true
			push_error('foeman: call bind_behavior("%s", ...) on the world' % action.type)
		action.finish(false)
		return
	if _actions.has(action._handle):
		_cancel(_actions[action._handle])
	_actions[action._handle] = action
	var outcome: Variant = await script.call(action)
	action.finish(not (outcome is bool and outcome == false))
	if _actions.get(action._handle) == action:
		_actions.erase(action._handle)
